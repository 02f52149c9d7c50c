import { CharterError } from "../api/errors";
import type { AuditSource } from "../provider/audit";
import { UNKNOWN } from "../provider/compare";
import { Context } from "../provider/context";
import { takeInventory, type Gap, type InventoryOptions, type Item, type Scope } from "../provider/inventory";
import { explainRefusal, obstacleIn } from "../provider/refusal";
import type { Session } from "../provider/session";
import { looksAt } from "./evaluate";
import { credentialsIn, nameIn, ownRepository, type Observation, type Target, type Unseen } from "./objects";
import type { Policy } from "./policy";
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
    .filter(([kind]) => sources.includes(kind) && !wanted.some(({ name }) => name === kind) && rulesOn(kind).length > 0)
    .map(([kind, source]) => readSource(session, scope.org, kind, source));
  const parts = await Promise.all([
    ...[plain, detailed].map(async ({ items, unreadable, unavailable }) => ({
      targets: await Promise.all(items.map((item) => withLookups(session, item, targetOf(item, scope.org)))),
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
  const present = Object.entries(values).filter(([, value]) => value != null);
  const fields = { ...variant, ...Object.fromEntries(present), ...(facts as object) };
  const [name, secrets] = [nameIn(kind, fields), credentialsIn(kind, fields)];
  return {
    kind: kind.name,
    label,
    name,
    org,
    repository: repository?.name ?? ownRepository(kind, fields),
    builtIn,
    fields,
    secrets,
  };
}

/** Adds the facts that the kind looks up only for an audit. */
async function withLookups(session: Session, item: Item, target: Target): Promise<Target> {
  const fields = { ...target.fields };
  const failures = new Set<string>();
  for (const [name, lookUp] of Object.entries(item.kind.audit?.lookups ?? {})) {
    try {
      fields[name] = await lookUp(item, new Context(session, { org: target.org, repository: item.repository }));
    } catch (error) {
      if (!(error instanceof CharterError)) throw error;
      fields[name] = UNKNOWN;
      failures.add(error.message);
    }
  }
  return { ...target, fields, whyUnknown: failures.size > 0 ? () => [...failures].join(" ") : undefined };
}

function unseenOf({ kind, label, reason }: Gap): Unseen {
  return { kind: kind.name, label, reason };
}

async function readSource(
  session: Session,
  org: string,
  kind: string,
  source: AuditSource,
): Promise<Partial<Observation>> {
  try {
    return { targets: (await source.read(session, org)).map((object) => sourceTarget(kind, object)) };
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
