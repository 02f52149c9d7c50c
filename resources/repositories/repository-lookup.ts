import { CharterError } from "../../api/errors";
import { path } from "../../api/path";
import type { Context } from "../../provider/context";
import { hasMoved, sameName } from "../../provider/location";
import { notApplicable } from "../../provider/refusal";
import { repositoryReply, type Repository } from "../../provider/repositories";
import { sightOf } from "../../provider/sight";
import { isEmpty } from "../contents/branches";

export function fetchById({ api }: Context, id: number): Promise<Repository | undefined> {
  return api.find(path`/repositories/${id}`, repositoryReply);
}

/** Goes by the id, so a namesake is left alone. A repository that was transferred is no longer ours to change. */
export async function locateById(context: Context, id: number, fresh: boolean): Promise<Repository | undefined> {
  const repository = await (fresh ? fetchById(context, id) : context.repositories.find(id));
  if (!repository || isOwn(repository, context)) return repository;
  throw notApplicable(`It was transferred to ${repository.owner}, so nothing is written to it.`);
}

function isOwn({ owner, ownerId }: Repository, { org, where, api }: Context): boolean {
  if (ownerId !== undefined && where.ownerId !== undefined) return ownerId === where.ownerId;
  return sameName(owner, org) || hasMoved(org, api.settings);
}

/** The repository of a resource, or nothing if it is surely absent. */
export async function locateRepository(name: string, context: Context): Promise<Repository | undefined> {
  const { api, org, id } = context;
  const fresh = context.look === "fresh";
  if (id !== undefined) {
    const repository = await locateById(context, Number(id), fresh);
    // After our own write, such as a delete whose answer was lost, the credential is known to have seen it.
    if (!repository && !context.wrote) await requireFullSight(context);
    return repository;
  }
  const named = await (fresh
    ? api.find(path`/repos/${org}/${name}`, repositoryReply)
    : context.repositories.find(name));
  // A former name redirects, but is free.
  return named && sameName(named.name, name) && isOwn(named, context) ? named : undefined;
}

async function requireFullSight(context: Context): Promise<void> {
  const sight = await sightOf(context);
  if (sight.is === "full") return;
  const why = sight.is === "partial" ? sight.why : "This token is not told whether it sees every repository.";
  throw new CharterError(
    `it cannot be found, but may only be hidden. ${why} Use a credential that sees all, or if it was deleted, run \`pulumi state delete\` on it.`,
    { refusal: "not found" },
  );
}

/** Sight is told from a count of private repositories, so it must be settled before this run changes that count. */
export async function settleSight(context: Context): Promise<void> {
  await sightOf(context);
}

export async function hasCommits(context: Context, repository: Repository): Promise<boolean> {
  return !(await isEmpty(context.inRepository(repository)));
}
