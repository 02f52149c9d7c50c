// What is in effect in a repository, however it was turned on, for rules.
import { z } from "zod";
import { CharterError, hasStatus, unless } from "../../api/errors";
import { gql } from "../../api/graphql";
import { path } from "../../api/path";
import { lacksEdition } from "../../provider/access";
import { isRecord } from "../../provider/compare";
import type { Context } from "../../provider/context";
import { describePlan, planOf } from "../../provider/plans";
import { replyOf } from "../../provider/repositories";
import { ADMINS_ONLY, observe, valuesOf } from "./repository-values";

const unavailable = (why: string): CharterError => new CharterError(why, { refusal: "unavailable" });

/** An App is not told its role, so for one a missing permission shows only as a 403. */
function isOutsider({ api, repository }: Context): boolean {
  const { permissions } = replyOf(repository);
  return api.credentialType !== "app" && isRecord(permissions) && permissions.admin === false;
}

export async function requireScanningOnPlan({ api, org, repository }: Context): Promise<void> {
  if (repository.visibility !== "public" && (await planOf(api, org)) === "free")
    throw unavailable(`In a private repository, this needs ${describePlan("team")}.`);
}

export async function settingOf(
  context: Context,
  name: "deleteBranchOnMerge" | "vulnerabilityAlerts",
): Promise<boolean> {
  const { values, unchecked } = await context.once(`${name} of ${context.repository.id}`, () =>
    observe(context.repository, (input) => input === name, context),
  );
  const value = values[name];
  if (typeof value === "boolean") return value;
  throw new CharterError(unchecked?.[name] ?? "The server does not tell it of an archived repository.");
}

/** The listing tells it to admins. It says nothing to others, and nothing of a product that has not been bought. */
export async function hasSecretScanning(context: Context): Promise<boolean> {
  const status = valuesOf(context.repository).securityAndAnalysis?.secretScanning;
  if (status === "enabled") return true;
  await requireScanningOnPlan(context);
  // Only an admin is told of the alerts either, so that read settles why the listing is silent.
  if (status === undefined) await settingOf(context, "vulnerabilityAlerts");
  return false;
}

const MANIFESTS = gql`
  query ($owner: String!, $name: String!) {
    repository(owner: $owner, name: $name) {
      dependencyGraphManifests(first: 1) {
        totalCount
      }
    }
  }
`;
const manifestsReply = z.object({
  repository: z.object({ dependencyGraphManifests: z.object({ totalCount: z.number() }).nullable() }),
});

/** No route tells the setting. Dependabot alerts need it, and otherwise a manifest in the graph proves it. */
export async function hasDependencyGraph(context: Context): Promise<boolean> {
  if (await settingOf(context, "vulnerabilityAlerts")) return true;
  const { owner, name } = context.repository;
  const { repository } = await context.api.graphql(MANIFESTS, { owner, name }, manifestsReply);
  return (repository.dependencyGraphManifests?.totalCount ?? 0) > 0;
}

/** Results that a workflow of the repository's own has uploaded. */
export async function hasAnalyses({ api, repository }: Context): Promise<boolean> {
  try {
    return (await api.pages(`${repository.path}/code-scanning/analyses`, { limit: 1 })).items.length > 0;
  } catch (error) {
    const isOff = hasStatus(error, 403, 404) && /no analysis found|must be enabled|is not enabled/i.test(error.reason);
    if (isOff) return false;
    throw error;
  }
}

const policyReply = z.object({ enforced_repositories: z.string() });

export async function hasImmutableReleases(context: Context): Promise<boolean> {
  const { api, org, repository } = context;
  if (lacksEdition(api, "cloud")) throw unavailable("GitHub Enterprise Server has no immutable releases.");
  const address = path`/orgs/${org}/settings/immutable-releases`;
  const policy = await context.once(address, () => unless([403, 404], api.get(address, policyReply)));
  if (policy?.enforced_repositories === "all") return true;
  const reply = await api.find(`${repository.path}/immutable-releases`, z.object({ enabled: z.boolean() }));
  if (reply) return reply.enabled;
  // 404 means off, but it is also the answer to someone who is no admin, and of a server without the route.
  if (isOutsider(context)) throw new CharterError(ADMINS_ONLY);
  if (!policy && (await api.dialect()) !== "github") throw unavailable("This server has no immutable releases.");
  return false;
}
