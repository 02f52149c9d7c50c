import { CharterError } from "../api/errors";
import type { AuditSource } from "../provider/audit";
import {
  IN_HIDDEN_REPOSITORIES,
  isHiddenIn,
  takeInventory,
  type Gap,
  type InventoryOptions,
  type Item,
  type Scope,
} from "../provider/inventory";
import { obstacleIn } from "../provider/refusal";
import type { Session } from "../provider/session";
import { fieldsSeenIn, OrgView } from "../provider/view";
import { viewedRepository } from "../provider/view/repositories";
import { looksAt } from "./evaluate";
import { credentialsIn, nameIn, ownRepository, type Observation, type Target, type Unseen } from "./objects";
import type { Policy } from "./policy";
import { Relations, whyHidden } from "./relations";
import { settle } from "./settle";
import { SOURCES, sourceTarget } from "./sources";

export interface ObserveOptions extends Pick<InventoryOptions, "onProgress"> {
  /** Which of `SOURCES` to read. */
  sources: string[];
}

/** Reads only the objects that the policy's rules check. */
export async function observe(
  session: Session,
  policy: Policy,
  scope: Scope,
  { sources, onProgress }: ObserveOptions,
): Promise<Observation> {
  const relations = new Relations(new OrgView(session, scope.org));
  const rulesOn = (kind: string): Policy["rules"] => policy.rules.filter((rule) => looksAt(rule, kind));
  // A shipped rule gets the fields that cost a request for each object through the kind's lookups.
  const needsDetail = ({ name }: { name: string }): boolean => rulesOn(name).some(({ custom }) => custom);
  const wanted = scope.kinds.filter(({ name }) => rulesOn(name).length > 0);
  const { hidden, ...seen } = scope;
  const plain = await takeInventory(
    session,
    { ...seen, kinds: wanted.filter((kind) => !needsDetail(kind)) },
    { onProgress },
  );
  const detailed = await takeInventory(
    session,
    { ...seen, kinds: wanted.filter(needsDetail) },
    { detailed: true, onProgress },
  );
  const others = Object.entries(SOURCES).filter(
    ([kind]) => sources.includes(kind) && !wanted.some(({ name }) => name === kind) && rulesOn(kind).length > 0,
  );
  const unseen = [...wanted, ...others.map(([name, source]) => ({ name, scope: source.scope }))]
    .filter((kind) => isHiddenIn(scope, kind))
    .map(({ name }) => ({ kind: name, label: `${name} ${IN_HIDDEN_REPOSITORIES}`, reason: hidden?.reason ?? "" }));
  const parts = await Promise.all([
    ...[plain, detailed].map(({ items, unreadable, unavailable }) =>
      Promise.resolve({
        targets: items.map((item) => targetOf(item, relations)),
        unreadable: unreadable.map(unseenOf),
        unavailable: unavailable.map(unseenOf),
      }),
    ),
    ...others.map(([kind, source]) => readSource(relations, scope, kind, source)),
  ]);
  const observation = {
    targets: parts.flatMap(({ targets = [] }) => targets),
    unreadable: [...parts.flatMap(({ unreadable = [] }) => unreadable), ...unseen],
    unavailable: parts.flatMap(({ unavailable = [] }) => unavailable),
  };
  return settle(policy, observation, relations.view.context().serverTime);
}

function targetOf(item: Item, relations: Relations): Target {
  const { kind, label, variant, builtIn = false, repository } = item;
  const fields = { ...variant, ...fieldsSeenIn(item, kind) };
  return {
    kind: kind.name,
    label,
    name: nameIn(kind, fields),
    org: relations.view.org,
    repository: repository?.name ?? ownRepository(kind, fields),
    builtIn,
    fields,
    secrets: credentialsIn(kind, fields),
    whyUnknown: (names) => whyHidden(item, names),
    lookups: relations.lookups(kind, { fields, observed: item }, repository),
    relations,
  };
}

function unseenOf({ kind, label, reason, repository }: Gap): Unseen {
  return { kind: kind.name, label, reason, repository: repository?.name };
}

async function readSource(
  relations: Relations,
  { repositories }: Scope,
  kind: string,
  source: AuditSource,
): Promise<Partial<Observation>> {
  const { view } = relations;
  const inScope = source.scope === "repository" ? repositories.map((live) => viewedRepository(live)) : [];
  try {
    const objects = await view.attempt(source.access, undefined, () => source.read(view, inScope));
    return { targets: objects.map((object) => sourceTarget(kind, object, relations)) };
  } catch (error) {
    if (!(error instanceof CharterError)) throw error;
    const obstacle = obstacleIn(error);
    const unseen = [{ kind, label: kind, reason: obstacle ?? error.message }];
    return obstacle ? { unavailable: unseen } : { unreadable: unseen };
  }
}
