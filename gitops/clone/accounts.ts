import { z } from "zod";
import { CharterError, hasStatus } from "../../api/errors";
import { path } from "../../api/path";
import { accounts, findEnterprise, nameRepository, type Enterprise, type Org, type World } from "../../sandbox/kit";
import { stamps, type Source } from "./source";

const orgReply = z.object({ id: z.number(), login: z.string(), ...stamps });
const repositoryReply = z.object({
  id: z.number(),
  name: z.string(),
  description: z.string().nullable().default(null),
  private: z.boolean(),
  visibility: z.enum(["public", "private", "internal"]).optional(),
  archived: z.boolean().default(false),
  default_branch: z.string().default("main"),
  created_at: z.string().nullish(),
  updated_at: z.string().nullish(),
});

/** The API does not tell an organization's enterprise, so it is the first that was named, or else a stand-in. */
export function enterpriseNamed(world: World, slug?: string): Enterprise {
  const { enterprises } = world.state(accounts);
  const known = slug === undefined ? enterprises[0] : findEnterprise(world, slug);
  const enterprise = known ?? { id: world.nextId(), slug: slug ?? "enterprise", ...world.stamps() };
  if (!known) enterprises.push(enterprise);
  return enterprise;
}

/** The organization and its list of repositories. Without these there is no copy. */
export async function copyAccount(source: Source, login: string): Promise<Org> {
  const { world } = source;
  const data = world.state(accounts);
  const reply = await source.get(path`/orgs/${login}`, orgReply).catch((error: unknown) => {
    if (!hasStatus(error, 404)) throw error;
    throw new CharterError(`${source.context.api.settings.baseUrl} has no organization ${login} to copy.`);
  });
  const repositories = await source.list(path`/orgs/${login}/repos`, repositoryReply);
  // The sandbox has one range of ids for organizations and repositories, where a server has two.
  const isTaken = reply.id in data.repositories || repositories.some(({ id }) => id === reply.id);
  const org = { ...reply, id: isTaken ? world.nextId() : reply.id, enterpriseId: enterpriseNamed(world).id };
  data.orgs.push(org);
  for (const { private: isPrivate, ...fields } of repositories) {
    const repository = {
      ...fields,
      orgId: org.id,
      visibility: fields.visibility ?? (isPrivate ? "private" : "public"),
      created_at: fields.created_at ?? org.created_at,
      updated_at: fields.updated_at ?? org.created_at,
    };
    nameRepository(world, repository, repository.name);
    data.repositories[repository.id] = repository;
  }
  return org;
}

/** Lets a repository answer to a former name, as it does on the server. */
export function addFormerName(world: World, id: number, formerName: string): void {
  const repository = world.state(accounts).repositories[id];
  if (!repository) return;
  const { name } = repository;
  for (const each of [formerName, name]) nameRepository(world, repository, each);
}
