import { join } from "node:path";
import type { Sandbox, SandboxOptions } from "../../sandbox";
import { isolatedEnvironment } from "../../scripts/environment";
import type { Arena } from "../arena";
import { charter, measure, type Sample } from "../measure";
import type { Scenario } from "../scenarios";
import { FAST, Stack } from "../stack";
import { type Declaration, declarationsOf, type Organization, organizationOf, populate } from "./model";
import { peerPlanOf } from "./peer";
import { scannerOf } from "./scanner";

const HOURLY_QUOTA = 5000;
const [MINUTE, HOUR] = [60_000, 3_600_000];
const NO_CACHE = ["--no-cache"];

interface Setting {
  sandbox: Sandbox;
  organization: Organization;
  declarations: Declaration[];
  /** Such as `1,000 repositories`. */
  size: string;
}

async function setUp(arena: Arena, options?: SandboxOptions, repositories = arena.repositories): Promise<Setting> {
  const [sandbox, organization] = [await arena.sandbox(options), organizationOf(repositories)];
  await populate(sandbox, organization);
  const size = `${repositories.toLocaleString("en")} repositories`;
  return { sandbox, organization, declarations: declarationsOf(organization), size };
}

/** What the last command paid. Getting an App's token is not paid from the installation's quota. */
function quotaOf(
  { requests }: Sandbox,
  api: "REST" | "GraphQL",
  counts: (status: number) => boolean = () => true,
): number {
  return requests
    .filter(({ path, status }) => (path === "/graphql") === (api === "GraphQL") && counts(status))
    .filter(({ headers }) => !headers.authorization?.startsWith("Bearer eyJ"))
    .reduce((sum, { cost }) => sum + cost, 0);
}

const drift: Scenario = async (arena, results) => {
  const [tenth, whole] = [await setUp(arena, {}, Math.ceil(arena.repositories / 10)), await setUp(arena)];
  const scanTenth = await scannerOf(arena, tenth.sandbox, tenth.declarations);
  const scanWhole = await scannerOf(arena, whole.sandbox, whole.declarations);
  const taken = await results.race(`Organization, ${whole.size}`, {
    "charter drift, a tenth": () => scanTenth(NO_CACHE),
    "charter drift": () => scanWhole(NO_CACHE),
  });
  const ours = taken["charter drift"];
  results.atMost("Organization: drift, requests", ours.requests, 400);
  for (const api of ["REST", "GraphQL"] as const) {
    results.atMost(`Organization: drift, quota of ${api}`, quotaOf(whole.sandbox, api), HOURLY_QUOTA / 5 - 1);
  }
  results.atMost("Organization: drift, MB", ours.megabytes, 400);
  results.tenTimes("Organization: ten times a tenth", taken["charter drift, a tenth"], ours);
};

const peer: Scenario = async (arena, results) => {
  const { sandbox, organization, declarations, size } = await setUp(arena);
  const scan = await scannerOf(arena, sandbox, declarations);
  const work = `Organization, ${size}`;
  const { "charter drift, beside the peer": ours } = await results.race(work, {
    "charter drift, beside the peer": () => scan(NO_CACHE),
  });
  const { "tuned peer": theirs } = await results.race(
    work,
    { "tuned peer": await peerPlanOf(arena, sandbox, organization) },
    1,
  );
  results.atLeast("Organization: the tuned peer's requests, times ours", theirs.requests / ours.requests, 20);
  results.atLeast("Organization: drift, times as fast as the tuned peer", theirs.seconds / ours.seconds, 20);
};

const limits: Scenario = async (arena, results) => {
  const { sandbox, declarations, size } = await setUp(arena, { secondaryLimits: true, quota: HOURLY_QUOTA });
  const scan = await scannerOf(arena, sandbox, declarations);
  sandbox.world.settings.graphqlMsPerRepository = 90;
  sandbox.clock.advance(HOUR);
  await results.race(
    `Organization, ${size}`,
    { "charter drift, GraphQL at 90 ms a repository": () => scan(NO_CACHE) },
    1,
  );
  const refused = sandbox.requests.filter(({ status }) => [403, 429, 502].includes(status));
  results.atMost("Organization: drift under limits, requests refused or timed out", refused.length, 0);
};

const cache: Scenario = async (arena, results) => {
  const { sandbox, organization, declarations, size } = await setUp(arena);
  const added = organization.repositories.flatMap(({ name: repository }): Declaration[] => [
    {
      kind: "RepoSecret",
      name: `secret-${repository}`,
      inputs: { repository, name: "KEY", value: `value-${repository}` },
    },
    { kind: "RepoWebhook", name: `hook-${repository}`, inputs: { repository, url: "https://hooks.example.com/ci" } },
  ]);
  const scan = await scannerOf(arena, sandbox, [...declarations, ...added]);
  // Each run is a new process, and so gets a new token.
  const app = {
    CHARTER_TOKEN: "",
    CHARTER_APP_ID: String(sandbox.app.id),
    CHARTER_APP_PRIVATE_KEY: sandbox.app.privateKey,
  };
  const folder = arena.folder();
  const run = (): Promise<Sample> => {
    sandbox.clock.advance(MINUTE);
    return scan(["--cache-dir", folder], app);
  };
  const work = `Organization, ${size} with a secret and a webhook`;
  await results.race(work, { "charter drift as an App": run }, 1);
  await results.race(work, { "again, with a new token": run });
  // A reply without a body has no ETag.
  const paid = quotaOf(sandbox, "REST", (status) => status !== 204);
  results.atMost("Organization: drift with a new token, quota of REST for what has an ETag", paid, 0);
};

const engine: Scenario = async (arena, results) => {
  const { sandbox, declarations, size } = await setUp(arena);
  const ours = await Stack.declaring(arena, sandbox, declarations);
  const floor = await Stack.create(arena, "floor", { variables: declarations.length });
  const adopted = await results.race(
    `Adopt ${size}`,
    { "pulumi up, fast": () => ours.upFast({ CHARTER_ADOPT: "true" }), "floor's up, fast": () => floor.upFast() },
    1,
  );
  results.atMost("Organization: adoption, writes", sandbox.writes().length, 0);
  const ratio = adopted["pulumi up, fast"].seconds / adopted["floor's up, fast"].seconds;
  results.atMost("Organization: adoption, times the floor", ratio, 1.3);

  const changed = declarations.findLast(({ kind }) => kind === "BranchProtection");
  ours.declare(
    declarations.map((each) =>
      each === changed ? { ...each, inputs: { ...each.inputs, enforceAdmins: false } } : each,
    ),
  );
  const planned = await results.race(`One change in ${size}`, {
    "charter plan --refresh changed": () => ours.charter(["plan", "--refresh", "changed", ...NO_CACHE], FAST.env),
    "floor's preview": () => floor.pulumi(["preview"], FAST.env),
  });
  const plan = planned["charter plan --refresh changed"];
  results.atMost("Organization: plan of one change, requests", plan.requests, 25);
  results.atMost(
    "Organization: plan of one change, times the floor",
    plan.seconds / planned["floor's preview"].seconds,
    1.3,
  );
};

const MOST_HOURS = 20;

/** The export stops when the quota is spent. The sandbox's clock then moves on an hour, and it is run again. */
const resumedExport: Scenario = async (arena, results) => {
  const { sandbox, size } = await setUp(arena, { latencyMs: 0, quota: (HOURLY_QUOTA * arena.repositories) / 1000 });
  const cwd = arena.folder();
  const env = { ...isolatedEnvironment(arena.engine, cwd), ...sandbox.env, CHARTER_MAX_WAIT: "0" };
  const args = ["export", "--all", "--repos", "--out", join(cwd, "out"), "--cache-dir", arena.folder()];
  const paid: string[] = [];
  const samples: Sample[] = [];
  const isStopped = (): boolean => sandbox.requests.some(({ status, cost }) => status === 403 && cost === 0);
  const run = async (): Promise<Sample> => {
    do {
      if (samples.length === MOST_HOURS) throw new Error(`The export has not ended after ${MOST_HOURS} hours.`);
      sandbox.clock.advance(HOUR);
      samples.push(await measure(sandbox, { ...charter(args, cwd, env), mayFail: isStopped }));
      for (const { path, query, body, cost } of sandbox.requests)
        if (cost > 0) paid.push(JSON.stringify([path, query, body]));
    } while (isStopped());
    const sum = (figure: keyof Sample): number => samples.reduce((total, sample) => total + sample[figure], 0);
    const megabytes = Math.max(...samples.map((sample) => sample.megabytes));
    return { seconds: sum("seconds"), requests: sum("requests"), quota: sum("quota"), megabytes };
  };
  const { "charter export, resumed": taken } = await results.race(
    `Export ${size}`,
    { "charter export, resumed": run },
    1,
  );
  results.atMost(
    `Organization: export in ${samples.length} runs, replies paid for twice`,
    paid.length - new Set(paid).size,
    0,
  );
  results.atMost("Organization: export, MB", taken.megabytes, 600);
};

export const organizationScenarios: Record<string, Scenario> = {
  "org-drift": drift,
  "org-peer": peer,
  "org-limits": limits,
  "org-cache": cache,
  "org-engine": engine,
  "org-export": resumedExport,
};
