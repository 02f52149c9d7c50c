import { join } from "node:path";
import { expect, onTestFailed, test } from "vitest";
import { replaceFile, ROOT } from "../../scripts/files";
import { Random } from "../support/random";
import { DIALECTS, openSandbox } from "../support/sandbox";
import { type RunOptions, Stack } from "../support/stack";
import { Author, valuesOf } from "./author";
import { at, Estate, isAt, nameOf } from "./estate";
import { expectSameObjects } from "./invariants";
import { type Credential, Runs } from "./runs";
import { MODELS, pagedVariables } from "./models";
import { grantVault, type Scene, UPHEAVALS } from "./upheavals";
import { faultSchedule } from "./schedule";
import { IS_SOAK } from "./soak";

const SEEDS = IS_SOAK ? 2000 : 30;

async function plantStrangers(random: Random, estate: Estate) {
  for (const each of estate.present) {
    const count = each === pagedVariables ? random.pick([1, 29, 65]) : 1;
    for (let number = 1000; number < 1000 + count; number++) {
      const key = each.key[1](number);
      const homes = each.lives === "repository" ? estate.repositories : [estate.orgId];
      for (const home of each.lives === "team" ? [estate.addTeam(key)] : homes)
        await each.plant(estate.sandbox, { home, key });
    }
  }
  estate.protect(() => true);
}

/** It sees every repository that the program has objects in, but not all that it grants to. */
function narrowCredential({ random, estate }: Scene, isApp: boolean): Credential {
  const { sandbox } = estate;
  const inhabited = new Set(estate.census().flatMap((each) => (estate.strangers.has(nameOf(each)) ? [] : each.home)));
  const canHide = (id: number) => !inhabited.has(id) && estate.repository(id)?.visibility === "private";
  const hidden = [estate.vault, ...random.some(estate.repositories).filter((id) => canHide(id) && random.chance(0.4))];
  const repositories = estate.owned().filter((id) => !hidden.includes(id));
  // Of the usual sort, as one sort cannot vouch that a webhook of another is gone.
  const [token, sort] = isApp
    ? ["ghs_narrow", "installation" as const]
    : ["github_pat_narrow", "fine-grained" as const];
  return { settings: { TOKEN: sandbox.addToken({ token, sort, org: estate.login, repositories }) }, hidden };
}

function drawFlags(random: Random, author: Author, stack: Stack): RunOptions {
  const declared = [...author.wishes.keys()];
  const names = [...new Set([...declared, ...stack.resources.keys()])];
  if (declared.length === 0) return {};
  return random.pick([
    { target: random.some(names) },
    { exclude: random.some(names) },
    { continueOnError: true },
    { continueOnError: true, blocked: random.some(declared) },
  ]);
}

async function play(seed: number) {
  const random = new Random(seed);
  const sandbox = await openSandbox({
    dialect: random.pick(DIALECTS),
    roundStamps: random.chance(0.7),
    appTokenLifetimeSeconds: 400,
  });
  const estate = new Estate(sandbox, random.some(MODELS));
  await plantStrangers(random, estate);
  const isApp = random.chance(0.5);
  const usual: Credential = {
    settings: isApp
      ? { APP_ID: String(sandbox.app.id), APP_PRIVATE_KEY: sandbox.app.privateKey }
      : { TOKEN: sandbox.token },
  };
  const stack = new Stack(sandbox);
  const author = new Author(random, estate, stack);
  const runs = new Runs(estate, author, stack);
  // Concurrent requests may meet the faults in another order next time, so the evidence is kept.
  onTestFailed(() => replaceFile(join(ROOT, ".reports", `seed-${seed}.log`), runs.diary.join("\n")));
  const hasNarrowRuns = random.chance(0.6);
  const scene: Scene = { random, estate, author, seesAbroad: !isApp && !hasNarrowRuns };
  // Some seeds leave the organization in peace, and must then recover without a refresh.
  const unrest = random.pick([0, 0.5, 0.9]);
  const faults = faultSchedule(new Random(`weather ${seed}`), sandbox);

  async function disturb(upheaval: (scene: Scene) => Promise<void>) {
    runs.diary.push(`\nOutside: ${upheaval.name}`);
    await upheaval(scene);
    estate.needsRefresh = true;
  }

  await author.add(random.between(3, 8));
  for (let round = 0, rounds = random.between(3, 6); round < rounds; round++) {
    const isNarrow = hasNarrowRuns && round > 0 && random.chance(unrest / 2);
    if (isNarrow) await disturb(grantVault);
    runs.credential = isNarrow ? narrowCredential(scene, isApp) : usual;
    if (estate.needsRefresh || round === 0) await estate.letReplicasCatchUp();
    author.correctMisleadingNames();

    const isCalm = random.chance(0.35);
    runs.timeout = isCalm ? undefined : "0.3";
    if (!isCalm) sandbox.faults.add(faults);
    // A stamp has whole seconds, and tells a second birth from the first.
    sandbox.clock.advance(random.pick([3000, 120_000]));
    if (random.chance(0.4)) await runs.refresh();
    if (random.chance(0.35)) await runs.up(drawFlags(random, author, stack));
    else await (isCalm ? runs.planAndUp() : runs.up());
    if (random.chance(0.2)) await runs.drift();
    sandbox.faults.clear();

    if (random.chance(unrest)) await disturb(random.pick(UPHEAVALS));
    if (random.chance(0.25)) author.catchUp();
    if (random.chance(0.8)) await author.edit();
  }

  runs.credential = usual;
  runs.timeout = undefined;
  author.catchUp({ lazily: true });
  author.correctMisleadingNames();
  sandbox.clock.advance(200_000);
  if (estate.needsRefresh) expect(await runs.refresh()).toBeUndefined();
  expect(await runs.planAndUp()).toEqual({ failure: undefined, doubts: [] });

  const census = estate.census();
  const wishes = [...author.wishes.values()];
  for (const wish of wishes) expect(at(census, wish), nameOf(wish)).toMatchObject([{ values: valuesOf(wish) }]);
  const undeclared = census.filter((each) => !wishes.some((wish) => isAt(wish, each)));
  expectSameObjects(undeclared, [...estate.strangers.values()], "objects that are not declared");
  expect([...stack.resources.keys()].sort()).toEqual([...author.wishes.keys()].sort());
  expect(await stack.refresh({ env: runs.env })).toEqual({});
  expect(await runs.drift()).toMatchObject({ findings: [], notChecked: [], checked: wishes.length });
  runs.expectNothingLeaked();
}

/** Declares the odd or the even seeds. Two files share them, so that two cores can. */
export function seedTests(first: 1 | 2) {
  const seeds = Array.from({ length: SEEDS / 2 }, (_, index) => first + 2 * index);
  test.each(seeds)("seed %i ends as its program says", play);
}
