import { expect, test } from "vitest";
import type { Sandbox } from "../../sandbox";
import { Random } from "../support/random";
import { DIALECTS, openSandbox, outside, takeWrites } from "../support/sandbox";
import { type Props, Stack } from "../support/stack";
import { Blueprint, LOGINS } from "./people/blueprint";
import { objectsOn, standingsOn } from "./people/standings";
import { IS_SOAK } from "./soak";
import { Storm } from "./storm";

/** Joins the organization and its teams by hand, and is in no program. */
const STRANGER = "yew";

/** Looks at the server after every write of a command, and gives what must never have been so. */
async function harmDuring(sandbox: Sandbox, blueprint: Blueprint, command: () => Promise<unknown>) {
  const [wanted, before, objects] = [blueprint.standings, standingsOn(sandbox), objectsOn(sandbox)];
  const isDropped = (key: string) => key.startsWith("team") && !blueprint.teams.has(key);
  const floors = [...before].flatMap(([entry, rank]) => {
    const [holder, who] = entry.split(" ") as [string, string];
    const isTheirs = who === STRANGER && !isDropped(holder);
    return isTheirs || wanted.has(entry) ? { entry, floor: Math.min(rank, wanted.get(entry) ?? rank) } : [];
  });
  const harm = new Set<string>();
  const stop = sandbox.onExchange(({ request }) => {
    if (!request.isWrite) return;
    const [ranks, left] = [standingsOn(sandbox), objectsOn(sandbox)];
    for (const { entry, floor } of floors)
      if ((ranks.get(entry) ?? 0) < floor) harm.add(`${entry} fell below ${floor}`);
    for (const { id, key } of objects)
      if (!isDropped(key) && !left.some((each) => each.id === id && each.key === key)) harm.add(`${key} was deleted`);
    for (const { key, visibility } of left) if (visibility === "public" && key !== "web") harm.add(`${key} was public`);
  });
  await command().finally(stop);
  return [...harm];
}

/** Gives whether anything was changed. */
async function editByHand(random: Random, { sandbox, resources }: Stack) {
  // An object whose create got no answer is known only by its name, so nothing could follow a rename of it.
  const ours = objectsOn(sandbox).filter(({ key }) => resources.get(key)?.outputs.__charter.id !== undefined);
  if (ours.length === 0) return false;
  const { id, key, name } = random.pick(ours);
  const isTeam = key.startsWith("team");
  const path = isTeam ? `/orgs/acme/teams/${name}` : `/repositories/${id}`;
  const entry = (login: string) => `${path}/${isTeam ? "memberships" : "collaborators"}/${login}`;
  const [method, address, body] = random.pick<[string, string, Props?]>([
    ["PATCH", path, { name: `${key}-by-hand-${sandbox.world.nextId()}` }],
    ["PUT", entry(STRANGER), {}],
    ["DELETE", entry(random.pick(LOGINS))],
  ]);
  await outside(sandbox, method, address, body);
  return true;
}

function expectAsDeclared(sandbox: Sandbox, blueprint: Blueprint) {
  const { teams, repositories, people } = blueprint;
  const isComparable = ([entry]: [string, number]) => {
    const [holder, who] = entry.split(" ") as [string, string];
    return (
      (holder === "org" || teams.has(holder) || repositories.has(holder)) && ![STRANGER, "sandbox-admin"].includes(who)
    );
  };
  // GitHub shows an owner as a maintainer, whatever their role in the team is.
  const shown = ([entry, rank]: [string, number]) =>
    [entry, entry.startsWith("team") && people.get(entry.split(" ")[1]!) === "owner" ? 2 : rank] as const;
  const ranks = (standings: Map<string, number>) => Object.fromEntries([...standings].filter(isComparable).map(shown));
  expect(ranks(standingsOn(sandbox))).toEqual(ranks(blueprint.standings));

  const objects = objectsOn(sandbox);
  const at = (key: string) => objects.filter((each) => each.key === key);
  for (const [key, { name, parent }] of teams) expect(at(key)).toMatchObject([{ name, parent }]);
  for (const [key, { name, visibility }] of repositories) expect(at(key)).toMatchObject([{ name, visibility }]);
  expect(objects.filter(({ key }) => key.startsWith("team") && !teams.has(key))).toEqual([]);
}

async function play(seed: number) {
  const random = new Random(`people ${seed}`);
  const sandbox = await openSandbox({ dialect: random.pick(DIALECTS), users: LOGINS, acceptInvitations: true });
  sandbox.addMember(STRANGER);
  const stack = new Stack(sandbox);
  const storm = new Storm(`people-${seed}`, stack);
  const blueprint = new Blueprint(random);
  let refresh = false;

  async function up(how: "hit" | "calm") {
    const { program } = blueprint;
    storm.note(
      Object.entries(program)
        .map((each) => JSON.stringify(each))
        .join("\n"),
    );
    const run = () => storm[how]((env) => stack.up(program, { env, refresh }));
    expect(await harmDuring(sandbox, blueprint, run)).toEqual([]);
    if (how === "calm") expectAsDeclared(sandbox, blueprint);
  }

  for (let rounds = random.between(2, 4); rounds > 0; rounds--) {
    await up(random.chance(0.6) ? "hit" : "calm");
    if (random.chance(0.4) && (await editByHand(random, stack))) refresh = true;
    if (random.chance(0.8)) blueprint.edit((login) => standingsOn(sandbox).has(`org ${login}`));
  }
  await up("calm");
  sandbox.clearLog();
  await stack.up(blueprint.program, { refresh: true });
  expect(takeWrites(sandbox)).toEqual([]);

  const kept = () => objectsOn(sandbox).filter(({ visibility }) => visibility !== undefined);
  const members = () => [...standingsOn(sandbox)].filter(([entry]) => entry.startsWith("org "));
  const before = [kept(), members()];
  await storm.outlast((env) => stack.destroy({ env }));
  expect([kept(), members()]).toEqual(before);
}

const seeds = Array.from({ length: IS_SOAK ? 300 : 8 }, (_, index) => index + 1);
test.each(seeds)("people's seed %i harms nobody, and ends as its program says", play);
