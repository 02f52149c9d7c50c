import type { Fault, FaultChooser, Sandbox } from "../../sandbox";
import type { Random } from "../support/random";

/** A replica is this far behind at most. */
const REPLICA_LAG_MS = 10_000;

function anyFault(random: Random): Fault {
  const when = random.pick(["before", "after"] as const);
  // These cost a real time-out, so they are rare.
  if (random.chance(0.04)) return random.pick<Fault>([{ kind: "hang", when }, { kind: "endless" }]);
  return random.pick<Fault>([
    { kind: "status", status: random.pick([500, 502, 503, 504]), when },
    { kind: "status", status: 502, when: "after" },
    { kind: "drop", when },
    { kind: "html", status: random.pick([200, 502]), when },
    { kind: "truncate" },
    { kind: "primary-limit", seconds: random.between(1, 120), status: random.pick([403, 429]) },
    { kind: "secondary-limit", seconds: random.pick([1, 30, null]), status: random.pick([403, 429]) },
    { kind: "stale" },
    { kind: "page-shift", by: random.pick([-2, 1, 3]) },
    { kind: "expired-token" },
  ]);
}

/** Faults at a rate of its own, with outages in which one fault hits several requests in a row. */
export function faultSchedule(random: Random, sandbox: Sandbox): FaultChooser {
  const rate = random.pick([0.05, 0.15, 0.3]);
  let outage: Fault[] = [];
  return (request) => {
    if (outage.length > 0) return outage.pop();
    // The worst case: the write lands, and the server is down for longer than we keep trying.
    if (request.isWrite && random.chance(rate / 3)) {
      outage = Array(random.between(10, 40)).fill({ kind: "status", status: 503 });
      return { kind: "drop", when: "after" };
    }
    if (request.query.page && random.chance(rate)) return { kind: "page-shift", by: random.pick([-1, 1, 2]) };
    if (!random.chance(rate)) return undefined;
    const fault = anyFault(random);
    if (fault.kind === "stale") {
      const lastWrite = sandbox.writes().at(-1);
      return lastWrite && request.at - lastWrite.at < REPLICA_LAG_MS ? fault : undefined;
    }
    if (["status", "drop"].includes(fault.kind) && random.chance(0.15))
      outage = Array(random.between(3, 14)).fill(fault);
    return fault;
  };
}
