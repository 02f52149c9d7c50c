import type { Session } from "../../provider/session";
import { judges } from "../evaluate";
import type { Observation } from "../objects";
import type { Policy } from "../policy";
import { uncovered } from "./coverage";
import { outcomeOf, type PlannedResource } from "./outcome";

export type { PlannedResource };

/** The objects of a stack as they would be after a change, and the repositories that it would leave uncovered. */
export async function observePlanned(
  session: Session,
  policy: Policy,
  resources: PlannedResource[],
  now: number,
): Promise<Observation> {
  const [outcomes, repositories] = await Promise.all([
    Promise.all(resources.filter(({ kind }) => judges(policy, kind.name)).map((each) => outcomeOf(session, each, now))),
    judges(policy, "Repository") ? uncovered(session, resources) : { targets: [], unreadable: [] },
  ]);
  return {
    targets: [...outcomes.filter((target) => target !== undefined), ...repositories.targets],
    unreadable: repositories.unreadable,
    unavailable: [],
  };
}
