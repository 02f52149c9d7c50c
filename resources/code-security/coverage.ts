import { z } from "zod";
import { unless } from "../../api/errors";
import type { Context } from "../../provider/context";
import type { RepositoryRef } from "../../provider/fields";
import { repositoryReply, type Repository } from "../../provider/repositories";
import { blindSpot } from "../../provider/sight";
import { configurations, configurationsPath, type Owner } from "./configurations";

export const scopeName = z.enum(["all", "all_without_configurations", "public", "private_or_internal", "selected"]);

/** Which repositories a configuration is meant for. */
export type Coverage = Owner & {
  configurationId: number;
  scope: z.output<typeof scopeName>;
  repositories?: RepositoryRef[];
  exceptRepositories?: RepositoryRef[];
};

const memberReply = z.object({ status: z.string(), repository: repositoryReply });

/** A repository, and how it stands with a configuration. */
export type Member = z.output<typeof memberReply>;

export function isAttached({ status }: Member): boolean {
  return ["attached", "enforced", "enterprise_enforced", "updating"].includes(status);
}

/** Attached, or meant to be. A listing also has the repositories that have left. */
export function isHeld(member: Member): boolean {
  return isAttached(member) || member.status === "attaching" || member.status === "failed";
}

const membersPath = (owner: Owner, id: number, context: Context): string =>
  `${configurationsPath(owner, context, id)}/repositories`;

export function membersOf(owner: Owner, id: number, context: Context): Promise<Member[]> {
  const path = membersPath(owner, id, context);
  return context.shared(path, () => context.api.list(path, memberReply));
}

/** Waits for the background work, at one request a look however many repositories there are. */
export async function untilSettled(coverage: Coverage, context: Context): Promise<void> {
  const path = membersPath(coverage, coverage.configurationId, context);
  await context.waitFor("the configuration to reach its repositories", async () => {
    const first = await context.api.list(path, memberReply, { query: { status: "attaching" }, limit: 1 });
    return !first.some(({ status }) => status === "attaching");
  });
}

/** The ids of an organization's repositories that another configuration holds. */
async function heldByOthers(org: string, ownId: number, context: Context): Promise<Set<number>> {
  const others = (await configurations(context, { org }).all()).filter(({ id }) => id !== ownId);
  // Another resource may have deleted one meanwhile.
  const members = await Promise.all(others.map(({ id }) => unless([404], membersOf({ org }, id, context))));
  return new Set(members.flatMap((each = []) => each.filter(isHeld).map(({ repository }) => repository.id)));
}

async function inOrg(org: string, { scope, configurationId }: Coverage, context: Context): Promise<Repository[]> {
  const all = await context.repositories.all(org);
  if (scope === "all") return all;
  if (scope !== "all_without_configurations")
    return all.filter(({ visibility }) => (visibility === "public") === (scope === "public"));
  const taken = await heldByOthers(org, configurationId, context);
  return all.filter(({ id }) => !taken.has(id));
}

/** No operation lists an enterprise's organizations, so this looks in those that the configuration has reached. */
async function inEnterprise(coverage: Coverage, context: Context): Promise<Repository[]> {
  const members = await membersOf(coverage, coverage.configurationId, context);
  const inOne = async (org: string): Promise<Repository[]> =>
    (await unless([403, 404], inOrg(org, coverage, context))) ?? [];
  const orgs = new Set(members.map(({ repository }) => repository.owner));
  const seen = (await Promise.all([...orgs].map(inOne))).flat();
  const known = members.filter((member) => coverage.scope === "all" || isHeld(member));
  return [...known.map(({ repository }) => repository), ...seen];
}

async function existing(refs: RepositoryRef[] | undefined, context: Context): Promise<Repository[]> {
  const found = await Promise.all((refs ?? []).map((ref) => context.repositories.find(ref)));
  return found.filter((repository) => repository !== undefined);
}

/** The repositories in scope, by id. A named one that does not exist is left out. */
export async function inScope(coverage: Coverage, context: Context): Promise<Map<number, Repository>> {
  const byId = (all: Repository[]): Map<number, Repository> => new Map(all.map((each) => [each.id, each]));
  if (coverage.scope === "selected") return byId(await existing(coverage.repositories, context));
  if (coverage.enterprise) return byId(await inEnterprise(coverage, context));
  const covered = byId(await inOrg(context.org, coverage, context));
  for (const { id } of await existing(coverage.exceptRepositories, context)) covered.delete(id);
  return covered;
}

/** Why a part of the scope may be out of sight. Repositories that are named and found are all in sight. */
export async function hiddenFrom(coverage: Coverage, context: Context): Promise<string | undefined> {
  const { enterprise, scope, repositories = [] } = coverage;
  if (enterprise) return undefined;
  if (
    scope === "public" ||
    (scope === "selected" && (await existing(repositories, context)).length === repositories.length)
  )
    return undefined;
  return blindSpot(context);
}

export interface LiveCoverage {
  /** All that the configuration holds, in scope or not. */
  held: Member[];
  /** Those of `held` that are in scope. */
  covered: Member[];
  /** In scope and not attached. One that the configuration has not reached has the status `skipped`. */
  missing: Member[];
}

export async function readCoverage(coverage: Coverage, context: Context): Promise<LiveCoverage> {
  const [members, wanted] = await Promise.all([
    membersOf(coverage, coverage.configurationId, context),
    inScope(coverage, context),
  ]);
  const held = new Map(members.filter(isHeld).map((member) => [member.repository.id, member]));
  const standing = [...wanted].map(([id, repository]) => held.get(id) ?? { status: "skipped", repository });
  return {
    held: [...held.values()],
    covered: standing.filter(isHeld),
    missing: standing.filter((member) => !isAttached(member)),
  };
}
