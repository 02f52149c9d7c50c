import { z } from "zod";
import { type Context, type Repository, type Route, type World } from "../../kit";
import {
  accounts,
  formatRepository,
  getOwner,
  invalid,
  onRepositoryCreated,
  onRepositoryLeaving,
  reply,
  route,
  task,
} from "../../kit";
import {
  type Attachment,
  type Configuration,
  LEVELS,
  ORG_LEVEL,
  codeSecurity,
  configurationOf,
  formatConfiguration,
  visibleConfigurations,
} from "./security-store";
import { attachmentsIntake } from "./intakes";

const WIDE_SCOPES = ["all", "all_without_configurations"] as const;
const ids = z.array(z.int());
const enterpriseAttach = z.strictObject({ scope: z.enum(WIDE_SCOPES), selected_repository_ids: z.never().optional() });
const orgAttach = z.strictObject({
  scope: z.enum([...WIDE_SCOPES, "public", "private_or_internal", "selected"]),
  selected_repository_ids: ids.optional(),
});
type AttachBody = z.infer<typeof orgAttach>;

const IN_FORCE: Attachment["status"][] = ["attached", "enforced", "enterprise_enforced", "updating"];

function settledStatus({ settings: { enforcement = "enforced" } }: Configuration): Attachment["status"] {
  return enforcement === "unenforced" ? "attached" : enforcement;
}

const finish = task<{ configurationId: number; repositoryIds: number[] }>("attach", (world, work) => {
  const { configurations, attachments, failing } = world.state(codeSecurity);
  const configuration = configurations.find(({ id }) => id === work.configurationId);
  for (const id of work.repositoryIds) {
    const attachment = attachments[id];
    if (attachment?.configurationId !== configuration?.id || !attachment || !configuration) continue;
    if (attachment.status === "attaching") attachment.status = failing.includes(id) ? "failed" : "updating";
    if (attachment.status === "updating") attachment.status = settledStatus(configuration);
  }
});

function start(world: World, configurationId: number, repositoryIds: number[], status: Attachment["status"]): void {
  const { attachments, attachMs } = world.state(codeSecurity);
  for (const id of repositoryIds) attachments[id] = { configurationId, status };
  world.later(attachMs, finish, { configurationId, repositoryIds });
}

/** Carries a change of settings to the repositories that have them. */
export function reapply(world: World, { id }: Configuration): void {
  const attached = Object.entries(world.state(codeSecurity).attachments)
    .filter(([, { configurationId, status }]) => configurationId === id && IN_FORCE.includes(status))
    .map(([repositoryId]) => Number(repositoryId));
  start(world, id, attached, "updating");
}

onRepositoryCreated((world, repo) => {
  const { defaults, configurations, attachments } = world.state(codeSecurity);
  const visibility = repo.visibility === "public" ? "public" : "private_and_internal";
  const id =
    defaults[repo.orgId]?.[visibility] ?? defaults[getOwner(world, repo.orgId).enterpriseId ?? 0]?.[visibility];
  const configuration = configurations.find((each) => each.id === id);
  if (configuration) attachments[repo.id] = { configurationId: configuration.id, status: settledStatus(configuration) };
});

onRepositoryLeaving((world, repo) => Reflect.deleteProperty(world.state(codeSecurity).attachments, repo.id));

function repositoriesInReach(ctx: Context): Repository[] {
  const { enterprise } = ctx.parents;
  if (!enterprise) return ctx.orgRepositories();
  const all = Object.values(ctx.state(accounts).repositories);
  return all.filter((repo) => getOwner(ctx, repo.orgId).enterpriseId === enterprise.id);
}

function inScope(ctx: Context, { scope, selected_repository_ids: selected }: AttachBody): number[] {
  if ((scope === "selected") !== (selected !== undefined && selected.length > 0))
    throw invalid("selected_repository_ids", "Repositories go with the scope selected, and with no other.");
  if (selected?.length) return ctx.checkRepositoryIds(selected);
  const { attachments } = ctx.state(codeSecurity);
  const isInScope = ({ id, visibility }: Repository): boolean => {
    if (scope !== "all_without_configurations")
      return scope === "all" || (scope === "public") === (visibility === "public");
    return ![...IN_FORCE, "attaching"].includes(attachments[id]?.status ?? "detached");
  };
  return repositoriesInReach(ctx)
    .filter(isInScope)
    .map(({ id }) => id);
}

/** An organization cannot touch what its enterprise enforces, and is not told so. */
function unlocked(ctx: Context, repositoryIds: number[]): number[] {
  const { attachments } = ctx.state(codeSecurity);
  return repositoryIds.filter((id) => ctx.parents.enterprise ?? attachments[id]?.status !== "enterprise_enforced");
}

export const attachmentRoutes: Route[] = [
  ...LEVELS.flatMap(({ base, read, write }) => [
    route(`POST ${base}/{configuration_id}/attach`, write, (ctx) => {
      const { id } = configurationOf(ctx);
      const body = ctx.body<AttachBody>(ctx.parents.enterprise ? enterpriseAttach : orgAttach);
      start(ctx, id, unlocked(ctx, inScope(ctx, body)), "attaching");
      return reply(202, {});
    }),

    route(
      `GET ${base}/{configuration_id}/repositories`,
      read,
      (ctx) => {
        const { id } = configurationOf(ctx);
        const wanted = (ctx.query.get("status") ?? "all").split(",");
        const { attachments } = ctx.state(codeSecurity);
        const listed = repositoriesInReach(ctx).flatMap((repo) => {
          const { configurationId, status = "detached" } = attachments[repo.id] ?? {};
          return configurationId === id && (wanted.includes("all") || wanted.includes(status)) ? { status, repo } : [];
        });
        return ctx.page(listed, { cursor: true }).map(({ status, repo }) => {
          // The listing has the short form of a repository, which says `private` and no more.
          const { visibility, archived, ...repository } = formatRepository(ctx, repo);
          return { status, repository };
        });
      },
      attachmentsIntake,
    ),
  ]),

  route(`DELETE ${ORG_LEVEL.base}/detach`, ORG_LEVEL.write, (ctx) => {
    const body = ctx.body(z.object({ selected_repository_ids: ids.min(1).max(250) }));
    for (const id of unlocked(ctx, ctx.checkRepositoryIds(body.selected_repository_ids))) {
      const attachment = ctx.state(codeSecurity).attachments[id];
      if (attachment) attachment.status = "detached";
    }
  }),

  route("GET /repos/{owner}/{repo}/code-security-configuration", { permission: "administration" }, (ctx) => {
    const { configurationId, status } = ctx.state(codeSecurity).attachments[ctx.repo.id] ?? {};
    const configuration = visibleConfigurations(ctx).find(({ id }) => id === configurationId);
    if (!configuration || status === "detached") return undefined;
    return { status, configuration: formatConfiguration(ctx, configuration) };
  }),
];
