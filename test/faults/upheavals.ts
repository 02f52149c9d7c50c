// What people do to an organization between two runs, without asking its program.
import { findOrg } from "../../sandbox/model/accounts";
import type { Random } from "../support/random";
import { outside, served } from "../support/sandbox";
import type { Author } from "./author";
import { type Estate, nameOf } from "./estate";
import { files, links, RENAMED, type Sighting } from "./models";

export interface Scene {
  random: Random;
  estate: Estate;
  author: Author;
  /** Whether every credential in use sees the repositories of other organizations. */
  seesAbroad: boolean;
}

/** Mostly one that the program has objects in. */
function anyRepository({ random, estate, author }: Scene) {
  const writable = estate.writable();
  const inhabited = [...author.wishes.values()].map(({ home }) => home).filter((id) => writable.includes(id));
  return estate.repository(random.pick([...writable, ...inhabited, ...inhabited]))!;
}

/** Someone else's objects, with the keys that those in `from` have. */
async function plantTwins({ estate }: Scene, from: number, home: number) {
  for (const { model, key } of estate.census().filter((each) => each.home === from && isOurs(estate, each))) {
    await model.plant(estate.sandbox, { home, key });
  }
  estate.protect((each) => each.home === home);
}

const isOurs = ({ strangers }: Estate, sighting: Sighting) => !strangers.has(nameOf(sighting));

async function addNamesake(scene: Scene, id: number, name: string, org = scene.estate.login) {
  await plantTwins(scene, id, scene.estate.sandbox.addRepository(name, { org }).id);
}

const nextName = ({ estate }: Scene, name: string) =>
  `${name.split(RENAMED)[0]}${RENAMED}${estate.sandbox.world.nextId()}`;

/** A program needs somewhere to write. */
const canSpareRepository = ({ estate }: Scene) => estate.writable().length > 1;

async function renameRepository(scene: Scene) {
  const { id, name } = anyRepository(scene);
  await outside(scene.estate.sandbox, "PATCH", `/repositories/${id}`, { name: nextName(scene, name) });
  if (scene.random.chance(0.5)) await addNamesake(scene, id, name);
}

async function transferRepository(scene: Scene) {
  if (!canSpareRepository(scene)) return;
  const { random, estate } = scene;
  const { id, name } = anyRepository(scene);
  // To a credential that cannot follow it, a repository with a namesake was deleted and made again.
  const stemOf = (other: number) => estate.repository(other)!.name.split(RENAMED)[0];
  if (!scene.seesAbroad && estate.owned().some((other) => other !== id && stemOf(other) === stemOf(id))) return;
  const buyer = findOrg(estate.sandbox.world, "buyer") ?? estate.sandbox.addOrg("buyer");
  await outside(estate.sandbox, "POST", `/repositories/${id}/transfer`, { new_owner: buyer.login });
  if (scene.seesAbroad && random.chance(0.3)) await addNamesake(scene, id, name);
  estate.protect(({ home }) => home === id || home === buyer.id);
}

async function archiveRepository(scene: Scene) {
  if (!canSpareRepository(scene)) return;
  const { id } = anyRepository(scene);
  await outside(scene.estate.sandbox, "PATCH", `/repositories/${id}`, { archived: true });
  scene.estate.protect(({ home }) => home === id);
}

async function deleteRepository(scene: Scene) {
  const { random, estate, author } = scene;
  const { id, name } = anyRepository(scene);
  const isMadeAgain = !canSpareRepository(scene) || random.chance(0.5);
  await outside(estate.sandbox, "DELETE", `/repositories/${id}`);
  for (const [address, { home }] of estate.strangers) if (home === id) estate.strangers.delete(address);
  if (!isMadeAgain) return;
  const successor = estate.sandbox.addRepository(name, { org: estate.login }).id;
  estate.repositories.push(successor);
  estate.protect(({ home }) => home === successor);
  author.followSuccessor(id, successor);
}

/** The new default has files of its own at our paths. */
async function changeDefaultBranch(scene: Scene) {
  const { estate } = scene;
  const { id, default_branch } = anyRepository(scene);
  const branch = nextName(scene, default_branch);
  const [{ sha }] = await served(estate.sandbox, `/repositories/${id}/commits?per_page=1`);
  await outside(estate.sandbox, "POST", `/repositories/${id}/git/refs`, { ref: `refs/heads/${branch}`, sha });
  for (const { home, key } of estate
    .census()
    .filter((each) => each.home === id && each.branch === default_branch && isOurs(estate, each)))
    await files.plant(estate.sandbox, { home, key, branch });
  await outside(estate.sandbox, "PATCH", `/repositories/${id}`, { default_branch: branch });
  estate.protect((each) => each.branch === branch);
}

async function renameTeam(scene: Scene) {
  const { random, estate, author } = scene;
  const linked = [...author.wishes.values()].filter(({ model }) => model === links);
  if (linked.length === 0) return;
  const { home } = random.pick(linked);
  const slug = estate.slugOf(home);
  await outside(estate.sandbox, "PATCH", `/orgs/${estate.login}/teams/${slug}`, { name: nextName(scene, slug) });
  if (random.chance(0.5)) await plantTwins(scene, home, estate.addTeam(slug));
}

/** The old login may go to a stranger, who has repositories, teams and objects with the same names. */
async function renameOrganization(scene: Scene) {
  const { random, estate } = scene;
  const { sandbox, login, orgId } = estate;
  sandbox.renameOrg(login, nextName(scene, login));
  if (random.chance(0.5)) return;
  const stranger = sandbox.addOrg(login).id;
  await plantTwins(scene, orgId, stranger);
  for (const id of estate.writable()) await addNamesake(scene, id, estate.repository(id)!.name, login);
  for (const each of estate.census().filter((each) => each.model === links && isOurs(estate, each)))
    await plantTwins(scene, each.home, estate.addTeam(estate.slugOf(each.home), stranger));
}

/** Every list of ours gains a repository that a narrow token cannot see. */
export async function grantVault({ estate }: Scene) {
  for (const each of estate.census().filter((each) => each.values.repositories && isOurs(estate, each))) {
    const { model, key, birth } = each;
    const noun = model.kind === "OrgSecret" ? "secrets" : "variables";
    const path = model.kind === "RunnerGroup" ? `runner-groups/${String(birth)}` : `${noun}/${key}`;
    const list = `/orgs/${estate.login}/${model.family ?? "actions"}/${path}/repositories`;
    await outside(estate.sandbox, "PUT", `${list}/${estate.vault}`);
  }
}

export const UPHEAVALS = [
  renameRepository,
  transferRepository,
  archiveRepository,
  deleteRepository,
  changeDefaultBranch,
  renameTeam,
  renameOrganization,
];
