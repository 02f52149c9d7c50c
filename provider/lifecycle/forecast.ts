// A forecast runs the lifecycle's own create, update and delete on a session that cannot write, so that a plan and the
// `up` after it make the same decisions. It also accounts for what earlier steps of the run would change.
import { ApiError, CharterError, messageOf } from "../../api/errors";
import { printable } from "../../api/text";
import { Context } from "../context";
import type { Kind } from "../kind";
import { requireSameOrMoved, serverOf } from "../location";
import { isReadFailure, ReadOnlySession, WithheldWrite } from "../read-only";
import { referencesIn, type Reference } from "../references";
import { DependantsError, MissingReferenceError } from "../referent";
import { UnknownRepositoryError, withArchived } from "../repositories";
import type { Session } from "../session";
import { blindSpot } from "../sight";
import { decodeState, type State } from "../state";
import { ResourceHandle } from "../handle";
import { renamedFields } from "./change";
import { create, DuplicateError } from "./create";
import type { Decision } from "./decision";
import { remove } from "./delete";
import { ARCHIVED_FIRST, RunArchiving } from "./forecast-archiving";
import { RunOrder } from "./forecast-order";
import { RunReferences } from "./forecast-references";
import {
  plannedHandle,
  requireRevealed,
  uncertainInputs,
  type Doubt,
  type Forecast,
  type ForecastStep,
  type Prospect,
} from "./forecast-step";
import { UniqueKeys } from "./forecast-unique";
import { OwnershipRegistry, sameObjectMessage } from "./ownership";
import { afterRename } from "./rename";
import { stuckBy } from "./stuck";
import { update } from "./update";
import { ConflictError, PartialWrite } from "./write";

export type { Doubt, Forecast, ForecastStep, Prospect };

/** Says for each step whether `up` would succeed, and what it would do. Give all steps, unchanged ones too. */
export async function forecast(session: Session, steps: ForecastStep[], onDone?: () => void): Promise<Forecast[]> {
  const run = new Run(new ReadOnlySession(session), steps);
  const results = steps.map((step): Forecast => run.declare(step));
  const phase = (side: keyof Forecast, isDue: (step: ForecastStep) => boolean): Promise<unknown> =>
    Promise.all(
      steps.map(async (step, index) => {
        const result = results[index];
        if (!step.kind || !result || result[side] || !isDue(step)) return;
        result[side] = await run[side](step, step.kind);
        if (side === "write" || step.op === "delete") onDone?.();
      }),
    );
  await phase("removal", ({ deletesFirst }) => deletesFirst === true);
  await phase("write", ({ op, news }) => news !== undefined && (op === "create" || op === "replace"));
  await phase("write", ({ op, news }) => news !== undefined && op === "update");
  await phase("removal", ({ op }) => op === "delete" || op === "replace");
  return results;
}

class Run {
  private readonly ownership = new OwnershipRegistry();
  private readonly order: RunOrder;
  private readonly references: RunReferences;
  private readonly archiving: RunArchiving;
  private readonly uniqueKeys: UniqueKeys;
  /** The names of resources by the object that they declare. */
  private readonly names = new Map<string, string>();

  constructor(
    private readonly session: Session,
    steps: ForecastStep[],
  ) {
    this.order = new RunOrder(steps);
    this.references = new RunReferences(this.order);
    this.archiving = new RunArchiving(this.order);
    this.uniqueKeys = new UniqueKeys(steps);
  }

  /** Registers the resource as `check` and `diff` would. Returns a result only if the step already fails here. */
  declare(step: ForecastStep): Forecast {
    const { kind, op, news, olds, hidden } = step;
    if (!kind) return {};
    const handle = news && plannedHandle(this.session, kind, step);
    try {
      if (handle) requireRevealed(kind, hidden?.news);
      const key = handle?.declaredKey;
      const twin = key && this.names.get(key);
      if (twin) return { write: { doubt: { is: "failure", reason: sameObjectMessage(kind, twin, step.name) } } };
      if (key) this.names.set(key, step.name);
      if (handle && step.isBystander) this.session.program.note(kind, handle.inputs);
      else if (handle) this.ownership.declare(handle);
      if (handle && !olds) this.references.note(step, handle);
      if (!olds) return {};
      requireRevealed(kind, hidden?.olds);
      const stored = decodeState(kind, olds);
      if (handle && op !== "replace") this.ownership.hold(handle, stored);
      if (handle) this.references.note(step, handle, stored);
      this.references.noteStored(step, kind, stored);
      this.archiving.note(step, stored);
      this.order.note({ step, handle: handleOf(this.session, kind, stored), stored }, handle);
    } catch (error) {
      // A step that has work to do meets this error again, and reports it.
      if (!(error instanceof CharterError)) throw error;
    }
    return {};
  }

  /** A step whose outcome is pending still fails for certain if it refers to something that no step creates. */
  async write(step: ForecastStep, kind: Kind): Promise<Prospect> {
    const prospect = await this.attempt(step, kind);
    const clash = !prospect.doubt && prospect.decision?.is === "create" && this.uniqueKeys.doubtAbout(step);
    if (clash) return { ...prospect, doubt: clash };
    const objection =
      kind.vet && (await this.references.objectionTo(step, plannedHandle(this.session, kind, step), prospect));
    if (objection) return { ...prospect, doubt: objection };
    if (prospect.doubt?.is !== "pending" || step.hidden?.news?.length) return prospect;
    const handle = plannedHandle(this.session, kind, step);
    const stored = step.op === "update" && step.olds ? decodeState(kind, step.olds) : undefined;
    const failure = await this.references.doubtAbout(step, handle, stored);
    const isSure = failure && !(await sightProblem(handle));
    return isSure ? { ...prospect, doubt: failure } : prospect;
  }

  private async attempt(step: ForecastStep, kind: Kind): Promise<Prospect> {
    const prospect: Prospect = {};
    const uncertain = uncertainInputs(kind, step);
    const session = new ReadOnlySession(
      this.session,
      (decision) => (prospect.decision = withChanged(decision, uncertain)),
    );
    session.onEntries = (entries) => (prospect.entries = entries);
    const archivedFirst = planArchiving(session, (id) => this.archiving.atWrite(step, id));
    const handle = plannedHandle(session, kind, step);
    let stored: State | undefined;
    try {
      requireRevealed(kind, step.hidden?.news);
      if (kind.nature === "action" ? uncertain.length > 0 : handle.declaredKey === undefined) {
        return { doubt: { is: "pending", reason: "its name is known only after apply." } };
      }
      stored = step.op === "update" ? storedBy(step, handle) : undefined;
      if (!stored && this.references.awaitsRepository(step, handle)) {
        return { doubt: { is: "pending", reason: "its repository is created or renamed first." } };
      }
    } catch (error) {
      return { doubt: { is: "unreadable", reason: await handle.reasonFor("read", error) } };
    }
    try {
      const wantsName = !stored || renamedFields(kind, handle.inputs, stored.inputs).length > 0;
      const doubt = wantsName && (await this.order.contest(step, handle));
      if (doubt) return { doubt };
      if (stored) await update(handle, this.ownership, await afterRename(handleOf(session, kind, stored), stored));
      else await create(handle, this.ownership);
    } catch (failure) {
      const error = failure instanceof PartialWrite ? failure.cause : failure;
      if (!(error instanceof WithheldWrite)) prospect.doubt = await this.judge(step, handle, error, uncertain);
      // After its write, a create holds its object.
      else if (!stored && failure instanceof PartialWrite) this.ownership.hold(handle, failure.state);
    }
    const { doubt, decision } = prospect;
    if (doubt?.is === "failure") prospect.doubt = { ...doubt, reason: doubt.reason + archivedFirst() };
    if (doubt?.is === "pending" && decision && "change" in decision)
      prospect.entries ??= kind.set?.editsIn(decision.change);
    return prospect;
  }

  async removal(step: ForecastStep, kind: Kind): Promise<Prospect> {
    if (step.retained) return { decision: { is: "keep", reason: "it has `retainOnDelete`." } };
    const prospect: Prospect = {};
    const session = new ReadOnlySession(this.session, (decision) => (prospect.decision = decision));
    session.onEntries = (entries) => (prospect.entries = entries);
    const archivedFirst = planArchiving(session, (id) => this.archiving.atRemoval(step, id));
    let handle = new ResourceHandle(session, kind, {});
    let stored: State;
    try {
      requireRevealed(kind, step.hidden?.olds);
      stored = decodeState(kind, step.olds ?? {});
      handle = handleOf(session, kind, stored);
      serverOf(kind, handle.settings);
    } catch (error) {
      return { doubt: { is: "unreadable", reason: await handle.reasonFor("read", error) } };
    }
    try {
      const current = await afterRename(handle, stored);
      const doomed = handleOf(session, kind, current);
      const renamer = await this.order.renamerOf(step, doomed, current);
      if (renamer)
        return { decision: { is: "keep", reason: `"${printable(renamer.name)}" has it too, and renames it.` } };
      await remove(doomed, this.ownership, current);
      const { decision } = prospect;
      if (decision?.is === "release") prospect.decision = { ...decision, reason: decision.reason + archivedFirst() };
    } catch (error) {
      if (error instanceof DependantsError && this.references.allLeave(error.dependants)) return prospect;
      if (!(error instanceof WithheldWrite)) prospect.doubt = await doubtOf(handle, "delete", error);
    }
    return prospect;
  }

  /** Classifies a failure, allowing for what earlier steps would have changed. */
  private async judge(step: ForecastStep, handle: ResourceHandle, error: unknown, uncertain: string[]): Promise<Doubt> {
    const { order } = this;
    const doubt = await doubtOf(handle, step.op === "update" ? "update" : "create", error);
    const pending = (reason: string): Doubt => ({ is: "pending", reason });
    if (error instanceof DuplicateError) return doubt;
    if (error instanceof ConflictError) {
      if (uncertain.includes("adopt")) return pending("whether it adopts is known only after apply.");
      const advice = step.op === "update" ? await order.adviceOnConflict(step, handle).catch(() => "") : "";
      return { is: "conflict", reason: doubt.reason + advice };
    }
    if (error instanceof MissingReferenceError && !stuckBy(error)) {
      const missing = handle.redact(error.message);
      const isRepository = error instanceof UnknownRepositoryError;
      const isOfOurs = !isRepository && referencesIn(handle.kind, handle.inputs).some(isOnlyOurs);
      const awaited = this.references.awaitedBy(step, handle);
      if (awaited) return pending(`a ${awaited.referent.noun} that it names is created or renamed first.`);
      if (order.waitsForChange(step))
        return pending(`a resource that it depends on may supply what is missing: ${missing}`);
      if (!isOfOurs && order.othersCreate)
        return pending(`another provider may be about to create what is missing: ${missing}`);
      const isNamed = referencesIn(handle.kind, handle.inputs).some((each) => this.references.namerOf(each, handle));
      if (uncertain.length === 0 && (isNamed || (!isRepository && order.changesMoreThan(step)))) {
        return { ...doubt, reason: `${doubt.reason} If this run makes it, give that resource in \`dependsOn\`.` };
      }
      if (isRepository) return doubt;
    }
    // A placeholder for an unknown value can cause any failure, except a refusal of the credential.
    const isDenied = error instanceof ApiError ? error.refusal === "not permitted" : isReadFailure(error);
    return uncertain.length > 0 && !isDenied
      ? pending(`its ${uncertain.join(" and ")} is known only after apply.`)
      : doubt;
  }
}

/**
 * Whether only this provider is likely to create it, as with a runner group. Repositories, environments and teams
 * often come from another.
 */
function isOnlyOurs({ referent }: Reference): boolean {
  return referent.checkedByKind === true && referent.kind !== undefined && !referent.isOftenMadeElsewhere;
}

/** Shows the session each repository as `archivedThen` has it. The result gives advice, if that archived one. */
function planArchiving(session: Session, archivedThen: (id: number) => boolean | undefined): () => string {
  let advice = "";
  session.asPlanned = (repository) => {
    const archived = archivedThen(repository.id) ?? repository.archived;
    if (archived === repository.archived) return repository;
    if (archived) advice = ARCHIVED_FIRST;
    return withArchived(repository, archived);
  };
  return () => advice;
}

function handleOf(session: Session, kind: Kind, { inputs, options }: State): ResourceHandle {
  return new ResourceHandle(session, kind, inputs, options);
}

/** Fails if this process is configured for another server than the state's, so that the wrong one is never asked. */
function storedBy({ olds = {}, hidden }: ForecastStep, { kind, connection, settings }: ResourceHandle): State {
  requireRevealed(kind, hidden?.olds);
  const stored = decodeState(kind, olds);
  if (connection === stored.inputs.connection) {
    requireSameOrMoved("server", stored.location.server, serverOf(kind, settings), settings);
  }
  return stored;
}

/** An input that is not known may differ from what the server has. */
function withChanged(decision: Decision, uncertain: string[]): Decision {
  if (decision.is !== "adopt") return decision;
  return { ...decision, change: { ...decision.change, changed: new Set([...decision.change.changed, ...uncertain]) } };
}

/** A plan may run with a narrower credential than `up`, so a failed read does not mean that the step fails. */
async function doubtOf(handle: ResourceHandle, verb: string, error: unknown): Promise<Doubt> {
  const explained = await handle.explain(error, false);
  const isUnread = error instanceof ApiError || isReadFailure(error) || (await isOutOfSight(handle, error));
  return isUnread && !(explained instanceof ApiError && stuckBy(explained))
    ? { is: "unreadable", reason: await handle.reasonFor("read", explained) }
    : { is: "failure", reason: await handle.reasonFor(verb, explained) };
}

async function isOutOfSight(handle: ResourceHandle, error: unknown): Promise<boolean> {
  if (error instanceof ConflictError || error instanceof DuplicateError) return false;
  const why = await sightProblem(handle);
  return why !== undefined && (error instanceof UnknownRepositoryError || messageOf(error).includes(why));
}

/** Why the credential may not see a repository that exists. */
async function sightProblem({ session, connection, location: { org } }: ResourceHandle): Promise<string | undefined> {
  return org && blindSpot(new Context(session, { connection, org })).catch(() => undefined);
}
