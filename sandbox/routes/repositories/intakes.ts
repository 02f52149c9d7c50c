import { z } from "zod";
import { type Org, type World, accounts, findOrg, found, intake, nameRepository, repositoryById } from "../../kit";
import { editDetails, listedSettings, mergeSettings } from "./settings";

const settings = listedSettings
  .extend({
    has_pages: z.boolean(),
    pushed_at: z.string().nullable(),
    topics: z.array(z.string()),
    security_and_analysis: z.record(z.string(), z.unknown()).nullable(),
  })
  .partial();

const core = z.object({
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

const recorded = z
  .looseObject(core.shape)
  .transform((reply) => ({ ...core.parse(reply), settings: settings.catch({}).parse(reply) }));

/** The sandbox has one range of ids for organizations and repositories, where GitHub has two. */
function giveNewId(world: World, org: Org): void {
  const owned = Object.values(world.state(accounts).repositories).filter(({ orgId }) => orgId === org.id);
  org.id = world.nextId();
  for (const repo of owned) nameRepository(world, Object.assign(repo, { orgId: org.id }), repo.name);
}

export const repositoriesIntake = intake(
  z.array(recorded),
  (ctx, listed) => {
    const { orgs, repositories } = ctx.state(accounts);
    const owner = found(findOrg(ctx, ctx.param("org")));
    for (const org of orgs) if (listed.some(({ id }) => id === org.id)) giveNewId(ctx, org);
    for (const { private: isPrivate, ...fields } of listed) {
      const repo = {
        ...fields,
        orgId: owner.id,
        visibility: fields.visibility ?? (isPrivate ? "private" : "public"),
        created_at: fields.created_at ?? owner.created_at,
        updated_at: fields.updated_at ?? owner.created_at,
      };
      nameRepository(ctx, repo, repo.name);
      repositories[repo.id] = repo;
      editDetails(ctx, repo).unread = true;
    }
  },
  { createsOwners: true },
);

/** The reply may be of a repository that the copy does not have, such as another owner's template. */
export const repositoryIntake = intake(
  z.looseObject({ id: z.number() }),
  (ctx, reply) => {
    const repo = repositoryById(ctx, reply.id);
    const merge = mergeSettings.catch({}).parse(reply);
    if (repo && merge.allow_squash_merge !== undefined) Object.assign(editDetails(ctx, repo), { merge, unread: false });
  },
  { detail: true, createsOwners: true },
);
