import type { Arena } from "./arena";
import { LARGE, ONE, SMALL } from "./mixes";
import { organizationScenarios } from "./organization/scenarios";
import { peerFor, TUNED } from "./peer";
import type { Results } from "./results";
import { Stack } from "./stack";
import { validate } from "./validate";

export type Scenario = (arena: Arena, results: Results) => Promise<void>;

const scan: Scenario = async (arena, results) => {
  const work = "Scan 1,000";
  const ours = await (await Stack.create(arena, "charter", LARGE)).deployed();
  const floor = await (await Stack.create(arena, "floor", LARGE)).deployed();
  const peer = await peerFor(arena, LARGE, TUNED);
  await peer.apply();
  const cached = ["--cache-dir", arena.folder()];
  await ours.drift(cached);
  const refresh = ["refresh", "--preview-only", "--expect-no-changes"];
  const taken = await results.race(work, {
    "charter drift": () => ours.drift(["--no-cache"]),
    "charter drift, cached": () => ours.drift(cached),
    "pulumi refresh": () => ours.pulumi(refresh),
    "floor's refresh": () => floor.pulumi(refresh),
    "tuned peer": () => peer.plan(),
  });
  await results.race(work, { "default peer": () => peer.plan({}) }, 1);
  const { seconds } = taken["tuned peer"];
  results.atLeast("Drift, times as fast as the tuned peer", seconds / taken["charter drift"].seconds, 15);
  results.atMost("Drift, MB", taken["charter drift"].megabytes, 150);
  results.atLeast("Refresh, times as fast as the tuned peer", seconds / taken["pulumi refresh"].seconds, 2.5);
};

const create: Scenario = async (arena, results) => {
  const work = "Create 210";
  const taken = await results.race(work, {
    "pulumi up": async () => (await Stack.create(arena, "charter", SMALL)).pulumi(["up", "--yes"]),
    "floor's up": async () => (await Stack.create(arena, "floor", SMALL)).pulumi(["up", "--yes"]),
    "pulumi up, fast": async () => (await Stack.create(arena, "charter", SMALL)).upFast(),
    "floor's up, fast": async () => (await Stack.create(arena, "floor", SMALL)).upFast(),
    "tuned peer": async () => (await peerFor(arena, SMALL, TUNED)).apply(),
  });
  await results.race(work, { "default peer": async () => (await peerFor(arena, SMALL, {})).apply() }, 1);
  results.atMost("Up, times the floor", taken["pulumi up"].seconds / taken["floor's up"].seconds, 1.2);
  results.atLeast(
    "Fast up, times as fast as the tuned peer",
    taken["tuned peer"].seconds / taken["pulumi up, fast"].seconds,
    1,
  );
};

const preview: Scenario = async (arena, results) => {
  for (const [size, mix] of Object.entries({ "1": ONE, "1,000": LARGE })) {
    const ours = await (await Stack.create(arena, "charter", mix)).deployed();
    const floor = await (await Stack.create(arena, "floor", mix)).deployed();
    const args = ["preview", "--expect-no-changes"];
    const taken = await results.race(`Preview ${size}`, {
      "pulumi preview": () => ours.pulumi(args),
      floor: () => floor.pulumi(args),
    });
    results.atMost(`Preview of ${size}, times the floor`, taken["pulumi preview"].seconds / taken.floor.seconds, 1.25);
  }
};

const CLOCK_SCALE = 20;
/** 500 writes an hour and 80 a minute: writes 501 to 580 go after an hour, and the last 20 a minute later. */
const LEAST_SECONDS_FOR_600_WRITES = 3660;
/** A request that was on its way when the refusal went out was not sent against it. */
const CROSSING_MS = 100;

const limits: Scenario = async (arena, results) => {
  const server = { secondaryLimits: true, clockScale: CLOCK_SCALE, latencyMs: 100 / CLOCK_SCALE };
  const stack = await Stack.create(arena, "charter", { secrets: 300, variables: 300 }, server);
  const env = { CHARTER_MAX_WAIT: "3600", CHARTER_CLOCK_SCALE: String(CLOCK_SCALE), CHARTER_TIMEOUT: "60" };
  const { up } = await results.race(
    `Create 600 under limits, clock × ${CLOCK_SCALE}`,
    { up: () => stack.upFast(env) },
    1,
  );
  results.atMost("Under limits, times the least time", (up.seconds * CLOCK_SCALE) / LEAST_SECONDS_FOR_600_WRITES, 1.2);
  results.atMost("Under limits, requests while told to wait", stack.sandbox.earlyRequests(CROSSING_MS).length, 0);
};

const scale: Scenario = async (arena, results) => {
  const tenth = await (await Stack.create(arena, "charter", { repositories: 100 })).deployed();
  const whole = await (await Stack.create(arena, "charter", { repositories: 1000 })).deployed();
  const taken = await results.race("Drift", {
    "1,000 in 100 repositories": () => tenth.drift(["--no-cache"]),
    "10,000 in 1,000 repositories": () => whole.drift(["--no-cache"]),
  });
  results.tenTimes("Ten times the objects", taken["1,000 in 100 repositories"], taken["10,000 in 1,000 repositories"]);
};

export const scenarios: Record<string, Scenario> = {
  scan,
  create,
  preview,
  limits,
  scale,
  validate,
  ...organizationScenarios,
};
