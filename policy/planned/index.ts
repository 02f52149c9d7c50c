import { CharterError } from "../../api/errors";
import type { Session } from "../../provider/session";
import { judges } from "../evaluate";
import type { Observation } from "../objects";
import type { Policy } from "../policy";
import { SOURCES, sourceTarget } from "../sources";
import { outcomeOf, type PlannedResource } from "./outcome";

export type { PlannedResource };

/** The objects of a stack as they would be after a plan, and the other objects that the plan would affect. */
export async function observePlanned(
  session: Session,
  policy: Policy,
  resources: PlannedResource[],
  now: number,
): Promise<Observation> {
  const sources = Object.keys(SOURCES).filter((kind) => judges(policy, kind));
  const [outcomes, effects] = await Promise.all([
    Promise.all(resources.filter(({ kind }) => judges(policy, kind.name)).map((each) => outcomeOf(session, each, now))),
    Promise.all(sources.map((kind) => sideEffects(session, kind, resources))),
  ]);
  return {
    targets: [...outcomes.filter((target) => target !== undefined), ...effects.flatMap(({ targets = [] }) => targets)],
    unreadable: effects.flatMap(({ unreadable = [] }) => unreadable),
    unavailable: [],
  };
}

async function sideEffects(session: Session, kind: string, plan: PlannedResource[]): Promise<Partial<Observation>> {
  const affected = SOURCES[kind]?.affected;
  if (!affected) return {};
  try {
    return { targets: (await affected.read(session, plan)).map((object) => sourceTarget(kind, object)) };
  } catch (error) {
    if (!(error instanceof CharterError)) throw error;
    return { unreadable: [{ kind, label: affected.label, reason: error.message }] };
  }
}
