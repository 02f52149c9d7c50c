import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFailed, onTestFinished, test } from "vitest";
import { DiskCache } from "../../cli/drift/cache";
import { scanDrift } from "../../cli/drift/scan";
import { parseStack } from "../../cli/stacks";
import type { Sandbox } from "../../sandbox";
import { filesUnder, replaceFile, ROOT } from "../../scripts/files";
import { Random } from "../support/random";
import { clockOf, DIALECTS, openSandbox } from "../support/sandbox";
import { type Props, Stack } from "../support/stack";
import { Author } from "./author";
import { pagedVariables, SECRET_MARK, type Sighting, species, type Species } from "./species";
import { weather } from "./weather";

// `npm run soak` asks for more. To repeat one seed: npm run soak -- -t "seed 123 "
const SEEDS = process.env.npm_lifecycle_event === "soak" ? 2000 : 30;

type Census = (Sighting & { species: Species; key: string })[];

async function censusOf(sandbox: Sandbox, present: Species[]): Promise<Census> {
  const sighted = present.map(async (each) =>
    (await each.census(sandbox)).map((sighting) => ({ ...sighting, species: each, key: sighting.values[each.key[0]] })),
  );
  return (await Promise.all(sighted)).flat();
}

const matching = (census: Census, { species, key }: { species: Species; key: string }) =>
  census.filter((each) => each.species === species && each.key === key);

function appCredentials({ app }: Sandbox) {
  return { CHARTER_TOKEN: undefined, CHARTER_APP_ID: String(app.id), CHARTER_APP_PRIVATE_KEY: app.privateKey };
}

/** The engine encrypts these fields of the state. */
const plainPart = (props: Props) => ({ ...props, value: undefined, secret: undefined });

async function play(seed: number) {
  const random = new Random(seed);
  const sandbox = await openSandbox({
    dialect: random.pick(DIALECTS),
    roundStamps: random.chance(0.7),
    appTokenLifetimeSeconds: 400,
  });
  const present = random.some(species);
  for (const each of present) {
    const count = each === pagedVariables ? random.pick([1, 29, 65]) : 1;
    for (let number = 0; number < count; number++) await each.plant(sandbox, each.key[1](1000 + number));
  }
  const bystanders = await censusOf(sandbox, present);
  const credential = random.chance(0.5) ? appCredentials(sandbox) : {};
  const stack = new Stack(sandbox, credential);
  const cacheFolder = mkdtempSync(join(tmpdir(), "charter-cache-"));
  onTestFinished(() => rmSync(cacheFolder, { recursive: true }));
  const author = new Author(random, present);
  const said: string[] = [];
  // Concurrent requests may meet the faults in another order next time, so the evidence is kept.
  onTestFailed(() => {
    const log = sandbox.requests.map(
      ({ at, method, path, status, fault = "" }) => `${Math.round(at)} ${method} ${path} ${status} ${fault}`,
    );
    replaceFile(join(ROOT, ".reports", `seed-${seed}.log`), [...said, ...log].join("\n"));
  });

  async function run(options: Parameters<Stack["up"]>[1]) {
    // A stamp has whole seconds, and tells a second birth from the first.
    sandbox.clock.advance(random.pick([3000, 120_000]));
    const before = await censusOf(sandbox, present);
    const failure = await stack.up(author.program, options).then(
      () => undefined,
      (error: Error) => error.message,
    );
    const after = await censusOf(sandbox, present);
    for (const wish of author.wishes.values()) {
      const births = (census: Census) => matching(census, wish).map(({ birth }) => birth);
      if (births(before).length > 0) expect(births(after), `${wish.key} is declared`).toEqual(births(before));
    }
    said.push(failure ?? "", ...[...stack.resources.values()].map(({ outputs }) => JSON.stringify(plainPart(outputs))));
    return failure;
  }

  async function refresh(env: Props) {
    const tracked = [...stack.resources];
    await stack.refresh({ env }).catch((error: Error) => said.push(error.message));
    const census = await censusOf(sandbox, present);
    for (const [, { kind, inputs }] of tracked.filter(([name]) => !stack.resources.has(name))) {
      const left = census.filter(({ species, key }) => species.kind === kind && inputs[species.key[0]] === key);
      expect(left, `${kind} ${JSON.stringify(plainPart(inputs))} left the state`).toEqual([]);
    }
  }

  async function drift(env: Props = {}) {
    const report = await scanDrift(
      [await parseStack(JSON.stringify(stack.export()), "state")],
      {},
      {
        env: { ...sandbox.env, ...credential, ...env },
        clock: clockOf(sandbox),
        cache: new DiskCache(cacheFolder),
        announce: (message) => void said.push(message),
      },
    );
    said.push(JSON.stringify(report));
    return report;
  }

  sandbox.faults.add(weather(new Random(`weather ${seed}`), sandbox));
  const impatient = { CHARTER_TIMEOUT: "0.3" };
  for (let round = random.between(2, 5); round > 0; round--) {
    if (random.chance(0.4)) await refresh(impatient);
    await run({ env: impatient });
    if (random.chance(0.3)) await drift(impatient);
    if (random.chance(0.8)) author.edit();
  }
  sandbox.faults.clear();
  sandbox.clock.advance(200_000);
  expect(await run({})).toBeUndefined();

  const census = await censusOf(sandbox, present);
  for (const wish of author.wishes.values()) expect(matching(census, wish)).toMatchObject([{ values: wish.inputs }]);
  const declared = [...author.wishes.values()].flatMap((wish) => matching(census, wish));
  expect(census.filter((each) => !declared.includes(each))).toEqual(bystanders);
  expect([...stack.resources.keys()].sort()).toEqual([...author.wishes.keys()].sort());
  expect(await stack.refresh()).toEqual({});
  expect(await drift()).toMatchObject({ findings: [], notChecked: [], checked: author.wishes.size });

  const credentials = sandbox.requests.flatMap(({ headers }) => String(headers.authorization).split(" ").slice(1));
  const cached = filesUnder(cacheFolder).map((file) => file + readFileSync(join(cacheFolder, file), "latin1"));
  const text = [...said, ...stack.announced, ...cached].join("\n");
  expect([SECRET_MARK, "PRIVATE KEY", ...new Set(credentials)].filter((secret) => text.includes(secret))).toEqual([]);
  expect(text).not.toContain("a fault in pulumi-charter");
}

/** Declares the odd or the even seeds. Two files share them, so that two cores can. */
export function seedTests(first: 1 | 2) {
  const seeds = Array.from({ length: SEEDS / 2 }, (_, index) => first + 2 * index);
  test.each(seeds)("seed %i ends as its program says", play);
}
