import { CharterError } from "../api/errors";
import { UNKNOWN } from "../provider/compare";
import { Context } from "../provider/context";
import { takeInventory, type Gap, type InventoryOptions, type Item, type Scope } from "../provider/inventory";
import { explainRefusal, obstacleIn } from "../provider/refusal";
import type { Session } from "../provider/session";
import { isHeld, membersOf } from "../resources/code-security/coverage";
import { looksAt } from "./evaluate";
import { nameIn, type Observation, type Target, type Unseen } from "./objects";
import type { Policy } from "./policy";
import { SOURCES, type Source } from "./sources";

export interface ObserveOptions extends Pick<InventoryOptions, "onProgress"> {
  /** Which of `SOURCES` to read. */
  sources: string[];
}

/** Reads what the rules of the policy look at, and no more. */
export async function observe(
  session: Session,
  policy: Policy,
  scope: Scope,
  { sources, onProgress }: ObserveOptions,
): Promise<Observation> {
  const rulesOn = (kind: string): Policy["rules"] => policy.rules.filter((rule) => looksAt(rule, kind));
  // No shipped rule reads the fields that cost a request for each object.
  const needsDetail = ({ name }: { name: string }): boolean => rulesOn(name).some(({ custom }) => custom);
  const wanted = scope.kinds.filter(({ name }) => rulesOn(name).length > 0);
  const plain = await takeInventory(
    session,
    { ...scope, kinds: wanted.filter((kind) => !needsDetail(kind)) },
    { onProgress },
  );
  const detailed = await takeInventory(
    session,
    { ...scope, kinds: wanted.filter(needsDetail) },
    { detailed: true, onProgress },
  );
  const others = Object.entries(SOURCES)
    .filter(([kind]) => sources.includes(kind) && rulesOn(kind).length > 0)
    .map(([kind, source]) => readSource(session, scope.org, kind, source));
  const parts = await Promise.all([
    ...[plain, detailed].map(async ({ items, unreadable, unavailable }) => ({
      targets: await Promise.all(items.map((item) => withUsage(session, item, targetOf(item, scope.org)))),
      unreadable: unreadable.map(unseenOf),
      unavailable: unavailable.map(unseenOf),
    })),
    ...others,
  ]);
  return {
    targets: parts.flatMap(({ targets = [] }) => targets),
    unreadable: parts.flatMap(({ unreadable = [] }) => unreadable),
    unavailable: parts.flatMap(({ unavailable = [] }) => unavailable),
  };
}

function targetOf({ kind, label, variant, values, facts, builtIn = false, repository }: Item, org: string): Target {
  const told = Object.entries(values).filter(([, value]) => value != null);
  const fields = { ...variant, ...Object.fromEntries(told), ...(facts as object) };
  return { kind: kind.name, label, name: nameIn(fields), org, repository: repository?.name, builtIn, fields };
}

/** A weak configuration that no repository has harms nobody. The source of repositories shares this read. */
async function withUsage(session: Session, { kind, id }: Item, target: Target): Promise<Target> {
  if (kind.name !== "CodeSecurityConfiguration") return target;
  const { org, fields } = target;
  try {
    const members = await membersOf({}, Number(id), new Context(session, { org }));
    return { ...target, fields: { ...fields, inUse: fields.defaultForNewRepos !== "none" || members.some(isHeld) } };
  } catch (error) {
    if (!(error instanceof CharterError)) throw error;
    return { ...target, fields: { ...fields, inUse: UNKNOWN }, whyUnknown: () => error.message };
  }
}

function unseenOf({ kind, label, reason }: Gap): Unseen {
  return { kind: kind.name, label, reason };
}

async function readSource(session: Session, org: string, kind: string, source: Source): Promise<Partial<Observation>> {
  try {
    return { targets: await source.read(session, org) };
  } catch (error) {
    if (!(error instanceof CharterError)) throw error;
    const explained = await explainRefusal(error, {
      api: session.client(undefined, { org }),
      access: source.access,
      org,
    });
    const obstacle = obstacleIn(explained);
    const unseen = [{ kind, label: kind, reason: obstacle ?? explained.message }];
    return obstacle ? { unavailable: unseen } : { unreadable: unseen };
  }
}
