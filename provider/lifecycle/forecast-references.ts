import { CharterError } from "../../api/errors";
import { printable } from "../../api/text";
import { hasUnknown, UNKNOWN } from "../compare";
import { Context } from "../context";
import type { Props } from "../fields";
import type { ResourceHandle } from "../handle";
import { declaredNames } from "../identity";
import { describeFailure } from "../inputs";
import type { Failure, Kind, Outlook } from "../kind";
import { sameName } from "../location";
import { comparableName, ownName, referencesIn, type Reference } from "../references";
import { repositories, type DependantsError, type NamedObject } from "../referent";
import { describeReferences, missingAmong } from "../resolver";
import { inputsOf, type State } from "../state";
import type { RunOrder } from "./forecast-order";
import { uncertainInputs, type Doubt, type ForecastStep, type Prospect } from "./forecast-step";

/** Checks a step's references against what the other steps of the run create and rename. */
export class RunReferences {
  /** By kind, the steps that give an object a name that it does not have yet. */
  private readonly namers = new Map<string | undefined, { step: ForecastStep; handle: ResourceHandle }[]>();
  /** The steps of objects that exist, by kind and id. */
  private readonly existing = new Map<string, { step: ForecastStep; stored: State }>();
  private readonly deleted = new Set<string>();

  constructor(private readonly order: RunOrder) {}

  noteStored(step: ForecastStep, kind: Kind, stored: State): void {
    if (stored.records.id) this.existing.set(`${kind.name} ${stored.records.id}`, { step, stored });
    const { inputs, records } = stored;
    const isDeleted = (step.op === "delete" || step.op === "replace") && !step.retained;
    if (isDeleted) this.deleted.add(keyOf({ kind, repositoryId: records.repositoryId, inputs }));
  }

  /** Whether the run deletes each of these objects, or makes it refer to something else. */
  allLeave(dependants: DependantsError["dependants"]): boolean {
    if ("named" in dependants) return dependants.named.every((each) => this.deleted.has(keyOf(each)));
    const { kind, ids, input } = dependants;
    return ids.every((id) => {
      const { step, stored } = this.existing.get(`${kind} ${id}`) ?? {};
      if (step?.op === "delete") return !step.retained;
      return step?.op === "update" && step.news?.[input] !== stored?.inputs[input];
    });
  }

  note(step: ForecastStep, handle: ResourceHandle, stored?: State): void {
    const { kind, inputs } = handle;
    const name = ownName(kind, inputs);
    if (name === undefined || (stored && step.op !== "replace" && ownName(kind, stored.inputs) === name)) return;
    const namers = this.namers.get(kind.name) ?? [];
    namers.push({ step, handle });
    this.namers.set(kind.name, namers);
  }

  /** The step that creates the object, or gives it that name. */
  namerOf({ referent, ref }: Reference, user: ResourceHandle): ForecastStep | undefined {
    if (typeof ref === "number") return undefined;
    const org = orgOf(user);
    const wanted = comparableName(referent, ref, org);
    return this.namers.get(referent.kind)?.find(({ handle }) => {
      const name = ownName(handle.kind, handle.inputs) ?? "";
      const isNear = handle.connection === user.connection && orgOf(handle)?.toLowerCase() === org?.toLowerCase();
      return isNear && comparableName(referent, name, org) === wanted && sharesRepository(handle, user);
    })?.step;
  }

  /**
   * Whether an earlier step creates or renames this step's repository. A lookup now would find another one, or none.
   */
  awaitsRepository(step: ForecastStep, handle: ResourceHandle): boolean {
    const parent = referencesIn(handle.kind, handle.inputs).find(({ path }) => path[0] === "repository");
    return parent !== undefined && this.isNamedBefore(step, parent, handle);
  }

  /** A reference to something that an earlier step creates or renames. */
  awaitedBy(step: ForecastStep, handle: ResourceHandle): Reference | undefined {
    return referencesIn(handle.kind, handle.inputs).find((reference) => this.isNamedBefore(step, reference, handle));
  }

  private isNamedBefore(step: ForecastStep, reference: Reference, handle: ResourceHandle): boolean {
    const namer = this.namerOf(reference, handle);
    return namer !== undefined && this.order.before(step).has(namer);
  }

  /** For a pending step: returns a failure if it refers to something that will not exist in time. */
  async doubtAbout(step: ForecastStep, handle: ResourceHandle, stored?: State): Promise<Doubt | undefined> {
    const { session, kind, inputs, connection } = handle;
    if (hasUnknown([connection, inputs.org])) return undefined;
    const before = this.order.before(step);
    const awaitsOthers = [...before].some((other) => !other.kind && other.op !== "same");
    const due = referencesIn(kind, inputs).filter((reference) => {
      const { referent } = reference;
      const namer = this.namerOf(reference, handle);
      const mayCome = namer
        ? before.has(namer)
        : awaitsOthers || (referent.kind !== undefined && this.order.othersCreate);
      return (!referent.checkedByKind || referent === repositories) && !mayCome;
    });
    const context = new Context(session, { connection, org: orgOf(handle), inputs, pins: handle.pinsFrom(stored) });
    const missing = await missingAmong(due, context).catch(leaveToTheRun);
    if (missing.length === 0) return undefined;
    const namers = new Set(missing.flatMap((reference) => this.namerOf(reference, handle) ?? []));
    const names = [...namers].map(({ name }) => `"${printable(name)}"`).join(", ");
    const advice = names && ` This run makes it, but may do so later: give ${names} in \`dependsOn\`.`;
    return { is: "failure", reason: handle.redact(describeReferences(missing)) + advice };
  }

  /** Asks the kind whether the step fails once the earlier ones are done. Another provider's step may change anything. */
  async objectionTo(
    step: ForecastStep,
    handle: ResourceHandle,
    { doubt, decision }: Prospect,
  ): Promise<Doubt | undefined> {
    const { session, kind, inputs, connection } = handle;
    const isOpen = doubt ? doubt.is === "pending" : decision?.is === "create";
    if (!isOpen || step.hidden?.news?.length || hasUnknown([connection, inputs.org])) return undefined;
    const before = [...this.order.before(step)].filter(({ op }) => op !== "same");
    if (before.some((other) => !other.kind)) return undefined;
    const org = orgOf(handle);
    const isHere = (other: Props): boolean =>
      hasUnknown([other.connection, other.org]) ||
      (other.connection === connection && sameName((other.org as string | undefined) ?? handle.settings.org, org));
    const outlook: Outlook = {
      isNew: decision ? decision.is === "create" : step.op === "create" && !handle.adopts,
      uncertain: uncertainInputs(kind, step),
      earlier: (wanted) =>
        before
          .filter((other) => other.kind === wanted)
          .map(({ news = {}, hidden }) => ({
            ...inputsOf(wanted, news),
            ...Object.fromEntries((hidden?.news ?? []).map((name) => [name, UNKNOWN])),
          }))
          .filter(isHere),
    };
    const vetted = async (): Promise<Failure[]> =>
      [(await kind.vet?.(inputs, outlook, new Context(session, { connection, org, inputs }))) ?? []].flat();
    const [failure] = await vetted().catch(leaveToTheRun);
    return failure && { is: "failure", reason: handle.redact(describeFailure(failure)) };
  }
}

function keyOf({ kind, repositoryId, inputs }: NamedObject): string {
  return JSON.stringify([kind.name, repositoryId, declaredNames(kind, inputs)]);
}

/** An object that this credential cannot read may still be visible to the one that runs `up`. */
function leaveToTheRun(error: unknown): never[] {
  if (error instanceof CharterError) return [];
  throw error;
}

function orgOf({ inputs: { org, repository }, settings }: ResourceHandle): string | undefined {
  if (typeof repository === "string" && repository.includes("/")) return repository.split("/")[0];
  return (org as string | undefined) ?? settings.org;
}

function sharesRepository(namer: ResourceHandle, user: ResourceHandle): boolean {
  const nameOf = (handle: ResourceHandle): string =>
    comparableName(repositories, String(handle.inputs.repository), orgOf(handle));
  return namer.kind.scope !== "repository" || nameOf(namer) === nameOf(user);
}
