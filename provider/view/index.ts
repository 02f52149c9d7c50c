// What rules know of the objects around the one that they check.
import { CharterError } from "../../api/errors";
import type { Access } from "../access";
import type { PlannedObject } from "../audit";
import type { Entry, LiveEntry } from "../builders/set";
import { fingerprint, hasUnknown, identityFields, UNKNOWN } from "../compare";
import { Context } from "../context";
import type { Props } from "../fields";
import { ResourceHandle } from "../handle";
import type { Kind, Observed } from "../kind";
import { inputOf } from "../paths";
import { isRepository } from "../referent";
import { explainRefusal, obstacleIn } from "../refusal";
import type { Repository } from "../repositories";
import type { Session } from "../session";
import { defined, isJudged, restoredValues, valuesAfter } from "./planned-values";
import { indexRepositories, repositoriesIn, type RepositoryIndex, type ViewedRepository } from "./repositories";

export type { ViewedRepository };

export interface ViewedObject {
  /** Its inputs and facts. One that cannot be known holds `UNKNOWN`. */
  fields: Props;
  /** Absent if the plan creates it. */
  observed?: Observed;
  /** The resource that declares it. */
  declared?: PlannedObject;
}

export const NOT_YET = "is not known until the change is applied.";

/** The live values and facts of an object. A field that is hidden, in whole or in part, is unknown. */
export function fieldsSeenIn({ values, facts, unchecked = {} }: Observed, kind: Kind): Props {
  const hidden = Object.keys(unchecked).map((path): [string, unknown] => [inputOf(path), UNKNOWN]);
  return { ...defined(values), ...(kind.audit?.facts && (facts as object)), ...Object.fromEntries(hidden) };
}

function listingKey({ name }: Kind, repository: ViewedRepository | undefined): string {
  return `${name} in ${repository ? (repository.live?.id ?? repository.name) : "the organization"}`;
}

function entriesOf(set: Observed | undefined): LiveEntry[] {
  return (set?.facts as { entries?: LiveEntry[] } | undefined)?.entries ?? [];
}

/** Why a listed set may have further entries. An entry whose value is unsure is no such reason. */
export function whyEntriesHidden(set: Observed): string | undefined {
  return Object.values(set.unchecked ?? {}).find((why) => !entriesOf(set).some(({ unsure }) => unsure === why));
}

/** An organization as a plan would leave it. Without a plan, as it is. It reads each listing once, and only when asked. */
export class OrgView {
  private readonly reads = new Map<string, Promise<unknown>>();
  private readonly plannedByKind = new Map<string, PlannedObject[]>();
  private readonly obstacles = new Map<string, Error>();

  constructor(
    readonly session: Session,
    readonly org: string,
    private readonly plan: PlannedObject[] = [],
    readonly connection?: string,
  ) {}

  get hasPlan(): boolean {
    return this.plan.length > 0;
  }

  /** The same organization as it is now. */
  before(): Promise<OrgView> {
    return this.once("before", () => Promise.resolve(new OrgView(this.session, this.org, [], this.connection)));
  }

  context(repository?: Repository): Context {
    return new Context(this.session, { connection: this.connection, org: this.org, repository });
  }

  once<T>(key: string, read: () => Promise<T>): Promise<T> {
    if (!this.reads.has(key)) this.reads.set(key, read());
    return this.reads.get(key) as Promise<T>;
  }

  /** Gives a refusal its cause, so that what is unavailable can be told from what is not permitted. */
  async attempt<T>(
    access: Access,
    repository: Repository | undefined,
    read: (context: Context) => Promise<T>,
  ): Promise<T> {
    const context = this.context(repository);
    try {
      return await read(context);
    } catch (error) {
      throw await explainRefusal(error, { api: context.api, access, org: this.org, repository });
    }
  }

  repositories(): Promise<RepositoryIndex> {
    const context = this.context();
    return this.once("repositories", async () =>
      indexRepositories(context, this.plan, await context.repositories.all()),
    );
  }

  /** At least the repositories of the judged objects, and these. A run that spares reads does not list the others. */
  plannedRepositories(ids: number[] = []): Promise<RepositoryIndex> {
    const context = this.context();
    if (!context.isSparing) return this.repositories();
    return this.once(`planned repositories ${ids.join()}`, async () =>
      indexRepositories(context, this.plan, await repositoriesIn(this.plan.filter(isJudged), ids, context)),
    );
  }

  /** The plan's objects of a kind, in one repository or anywhere. */
  planned(kind: Pick<Kind, "name">, repository?: ViewedRepository): PlannedObject[] {
    const isOfKind = (each: PlannedObject): boolean => each.kind.name === kind.name;
    if (repository) return repository.planned.filter(isOfKind);
    const all = this.plannedByKind.get(kind.name) ?? this.plan.filter(isOfKind);
    this.plannedByKind.set(kind.name, all);
    return all;
  }

  /** Those of `planned` that the rules judge. */
  judged(kind: Pick<Kind, "name">, repository?: ViewedRepository): PlannedObject[] {
    return this.planned(kind, repository).filter(isJudged);
  }

  /** All objects of a kind, in the organization or in one repository. It throws if they cannot be listed. */
  async objects(kind: Kind, repository?: ViewedRepository): Promise<ViewedObject[]> {
    await this.requirePlaced(kind, repository);
    const [live, planned] = [await this.listed(kind, repository), this.planned(kind, repository)];
    const keyOf = (values: Props): string =>
      JSON.stringify(identityFields(kind).map((field) => fingerprint(field, values[field.name] ?? field.default)));
    const byId = new Map(live.map((observed) => [observed.id, observed]));
    // Of two with one name, the older is meant, which comes first.
    const byKey = new Map(live.toReversed().map((observed) => [keyOf(observed.values), observed]));
    const matched = planned.map((declared) => {
      const { id } = declared.prior?.records ?? {};
      const named = byKey.get(keyOf(declared.prior?.inputs ?? declared.inputs ?? {}));
      return { declared, observed: (id === undefined ? undefined : byId.get(id)) ?? named };
    });
    const taken = new Set(matched.map(({ observed }) => observed));
    const others = live.filter((observed) => !taken.has(observed));
    const changed = matched.map(async ({ declared, observed }): Promise<ViewedObject[]> => {
      if (kind.set) return [{ declared, observed, fields: await this.setAfter(declared) }];
      if (!declared.inputs && !restoredValues(declared)) return [];
      const moment = { isNew: !observed, now: this.context().serverTime };
      return [
        { declared, observed, fields: valuesAfter(declared, observed ? fieldsSeenIn(observed, kind) : {}, moment) },
      ];
    });
    return [
      ...others.map((observed) => ({ observed, fields: fieldsSeenIn(observed, kind) })),
      ...(await Promise.all(changed)).flat(),
    ];
  }

  /** The entries of a kind of set that the organization or a repository has one of. It throws if some may be hidden. */
  async entries(kind: Kind, repository?: ViewedRepository): Promise<Entry[]> {
    await this.requirePlaced(kind, repository);
    const planned = this.planned(kind, repository);
    const declared = planned.find(({ inputs }) => inputs) ?? planned[0];
    const [observed] = await this.listed(kind, repository);
    const hidden = observed && whyEntriesHidden(observed);
    if (hidden) throw new CharterError(hidden);
    return declared ? this.entriesAfter(declared) : entriesOf(observed);
  }

  /** What a resource of a set lists, and the live entries that it leaves alone. */
  async entriesAfter(declared: PlannedObject): Promise<Entry[]> {
    const { kind, prior, options } = declared;
    const lists = kind.set?.inputs ?? [];
    const inputs = declared.inputs ?? {
      ...prior?.inputs,
      ...Object.fromEntries(lists.map((name) => [name, undefined])),
    };
    const unknown = [...lists, "exclusive"].find((name) => hasUnknown(inputs[name]));
    if (unknown) throw new CharterError(`${unknown} ${NOT_YET}`);
    const listed = kind.set?.entriesIn(inputs) ?? [];
    if (!prior && (await this.isInNewParent(declared))) return listed;
    const handle = new ResourceHandle(this.session, kind, prior?.inputs ?? inputs, options);
    const context = await handle.open(prior?.location, prior);
    const left = await this.attempt(kind.access(inputs), context.where.repository, async () =>
      kind.set?.unmanaged(inputs, context),
    );
    return [...listed, ...(left ?? [])];
  }

  /** The inputs of a set, with all the entries that it would have. */
  async setAfter(declared: PlannedObject): Promise<Props> {
    const { kind, inputs = declared.prior?.inputs ?? {} } = declared;
    const identity = identityFields(kind).map(({ name }): [string, unknown] => [name, inputs[name]]);
    return { ...Object.fromEntries(identity), ...kind.set?.valuesOf(await this.entriesAfter(declared)) };
  }

  /** The refusal that says that the edition or the plan lacks the kind here, once it has been listed. */
  obstacleTo(kind: Kind, repository?: ViewedRepository): Error | undefined {
    return this.obstacles.get(listingKey(kind, repository));
  }

  private async isInNewParent({ kind, inputs = {} }: PlannedObject): Promise<boolean> {
    if (hasUnknown([inputs.repository, identityFields(kind).map(({ name }) => inputs[name])])) return true;
    return kind.scope === "repository" && !(await this.context().repositories.find(inputs.repository as string));
  }

  private async requirePlaced(kind: Kind, repository: ViewedRepository | undefined): Promise<void> {
    if (!repository || repository.live) return;
    const { unplaced } = await this.plannedRepositories();
    if (unplaced.some((each) => each.kind.name === kind.name)) {
      throw new CharterError(`The repository of a ${kind.name} ${NOT_YET} Give its name in place of its id.`);
    }
  }

  /** What the edition or the plan lacks has no objects. */
  private listed(kind: Kind, repository: ViewedRepository | undefined): Promise<Observed[]> {
    if (repository && !repository.live) return Promise.resolve([]);
    // The details of repositories would cost requests for each of them.
    const isDetailed = !isRepository(kind);
    const listVariant = async (variant: Props): Promise<Observed[]> => {
      try {
        const list = async (context: Context): Promise<Observed[]> =>
          (await kind.list?.(context, variant, isDetailed)) ?? [];
        const found = await this.attempt(kind.access(variant), repository?.live, list);
        return found.map((observed) => ({ ...observed, values: { ...variant, ...observed.values } }));
      } catch (error) {
        if (!obstacleIn(error)) throw error;
        this.obstacles.set(listingKey(kind, repository), error as Error);
        return [];
      }
    };
    return this.once(listingKey(kind, repository), async () =>
      (await Promise.all((kind.variants ?? [{}]).map(listVariant))).flat(),
    );
  }
}
