import { CharterError } from "../../api/errors";
import type { SourceObject } from "../../provider/audit";
import { hasUnknown } from "../../provider/compare";
import { ResourceHandle } from "../../provider/handle";
import type { Kind } from "../../provider/kind";
import type { Session } from "../../provider/session";
import { OrgView } from "../../provider/view";
import { isJudged } from "../../provider/view/planned-values";
import { kinds } from "../../resources";
import { judges, looksAt } from "../evaluate";
import type { Observation, Target } from "../objects";
import type { Policy } from "../policy";
import { Relations } from "../relations";
import { settle } from "../settle";
import { SOURCES, sourceTarget } from "../sources";
import { counterpartsOf } from "./earlier";
import { outcomeOf, type PlannedResource } from "./outcome";

export type { PlannedResource };

/** The objects of a stack as they would be after a plan, and the other objects that the plan would affect. */
export async function observePlanned(
  session: Session,
  policy: Policy,
  resources: PlannedResource[],
  now: number,
  /** Where `resources` are those before a plan: what was observed after it. */
  later: Target[] = [],
): Promise<Observation> {
  const read = resources.filter(isJudged);
  const relationsOf = relationsIn(session, resources);
  const organizations = [...new Set(relationsOf.values())];
  const sources = Object.entries(SOURCES).filter(([kind]) => judges(policy, kind));
  // No shipped rule reads the facts that a plan changes indirectly.
  const related = kinds.filter(({ name }) => policy.rules.some((rule) => rule.custom && looksAt(rule, name)));
  const fromSource = (kind: string, objects: SourceObject<object>[] = [], own?: Relations): Target[] =>
    objects.map((object) =>
      sourceTarget(kind, object, own ?? organizations.find(({ view }) => view.org === object.org)),
    );

  const declared = read.filter(({ kind }) => judges(policy, kind.name));
  const [outcomes, effects] = await Promise.all([
    Promise.all(declared.map((each) => outcomeOf(session, each, relationsOf.get(each), now))),
    Promise.all([
      ...sources.map(([kind, { affected }]) =>
        attempt(kind, affected?.label ?? kind, async () => fromSource(kind, await affected?.read(session, resources))),
      ),
      ...organizations.flatMap((relations) => [
        ...sources.map(([kind, source]) =>
          attempt(kind, kind, async () => fromSource(kind, await source.planned?.(relations.view), relations)),
        ),
        ...related.map((kind) => attempt(kind.name, kind.name, () => affectedOf(kind, relations))),
      ]),
    ]),
  ]);
  const affected = effects.flatMap(({ targets = [] }) => targets);
  const observation = {
    targets: [
      ...outcomes.filter((target) => target !== undefined),
      ...affected,
      ...(await counterpartsOf(later, affected)),
    ],
    unreadable: effects.flatMap(({ unreadable = [] }) => unreadable),
    unavailable: [],
  };
  return settle(policy, observation, now);
}

/** One view for each organization. A resource whose organization is not known yet has none. */
function relationsIn(session: Session, resources: PlannedResource[]): Map<PlannedResource, Relations> {
  const groups = new Map<string, { org: string; connection?: string; members: PlannedResource[] }>();
  for (const resource of resources) {
    const { kind, prior, inputs = prior?.inputs ?? {} } = resource;
    if (kind.scope === "instance" || hasUnknown(inputs.connection)) continue;
    const { connection, settings } = new ResourceHandle(session, kind, inputs);
    const [, owner] = typeof inputs.repository === "string" ? inputs.repository.split("/").reverse() : [];
    const org = owner ?? prior?.location.org ?? (inputs.org as string | undefined) ?? settings.org;
    if (org === undefined || hasUnknown(org)) continue;
    const key = `${settings.baseUrl} ${org.toLowerCase()}`;
    const group = groups.get(key) ?? { org, connection, members: [] };
    groups.set(key, group);
    group.members.push(resource);
  }
  return new Map(
    [...groups.values()].flatMap(({ org, connection, members }) => {
      const relations = new Relations(new OrgView(session, org, members, connection));
      return members.map((member) => [member, relations] as const);
    }),
  );
}

async function affectedOf(kind: Kind, relations: Relations): Promise<Target[]> {
  const { view } = relations;
  return ((await kind.audit?.affected?.(view)) ?? []).map((object) => ({
    ...relations.targetOf(kind, object),
    label: new ResourceHandle(view.session, kind, object.fields).label,
    onlyFor: Object.keys(kind.audit?.lookups ?? {}),
  }));
}

async function attempt(kind: string, label: string, read: () => Promise<Target[]>): Promise<Partial<Observation>> {
  try {
    return { targets: await read() };
  } catch (error) {
    if (!(error instanceof CharterError)) throw error;
    return { unreadable: [{ kind, label, reason: error.message }] };
  }
}
