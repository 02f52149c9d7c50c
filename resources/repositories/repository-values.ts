import { z } from "zod";
import { hasStatus } from "../../api/errors";
import { snakeCase } from "../../api/text";
import { fromBatch, isShown } from "../../provider/batch";
import { isRecord } from "../../provider/compare";
import type { Context } from "../../provider/context";
import type { Props } from "../../provider/fields";
import type { Observed } from "../../provider/kind";
import { replyOf, repositoryReply, type Repository } from "../../provider/repositories";
import { ALERTS_FRAGMENT, MERGE_FRAGMENT } from "./repository-batch";
import { listedSettings, mergeSettings, type Inputs } from "./repository-inputs";
import { fetchById } from "./repository-lookup";
import { featuresIn } from "./repository-security";

export interface RepositoryFacts {
  /** Its creation was cut short, so it may still be private where it is meant to be internal. */
  unfinished?: boolean;
}
export type Live = Observed<Inputs, RepositoryFacts>;

export const MERGE_SETTINGS = Object.keys(mergeSettings) as (keyof typeof mergeSettings)[];
export const SETTINGS = [...(Object.keys(listedSettings) as (keyof typeof listedSettings)[]), ...MERGE_SETTINGS];
export const DEPENDABOT_PATHS = {
  vulnerabilityAlerts: "vulnerability-alerts",
  securityUpdates: "automated-security-fixes",
};
type DependabotSetting = keyof typeof DEPENDABOT_PATHS;

export const ADMINS_ONLY = "The server shows it only to a credential that administers the repository.";
const MERGE_HIDDEN = "The server shows merge settings only to an administrator, or to an App with contents: write.";

/** What the repository's reply tells. A missing key is unknown, and never false or empty. */
export function valuesOf(repository: Repository): Live["values"] {
  const reply = replyOf(repository);
  const { name, visibility, archived, defaultBranch } = repository;
  const values: Props = { name, visibility, archived, defaultBranch, topics: reply.topics };
  for (const setting of SETTINGS) values[setting] = reply[snakeCase(setting)] ?? undefined;
  for (const text of ["description", "homepage"]) if (reply[text] === null) values[text] = "";
  if (isRecord(reply.security_and_analysis)) values.securityAndAnalysis = featuresIn(reply.security_and_analysis);
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
}

const hasMergeSettings = (repository: Repository): boolean => "allow_squash_merge" in replyOf(repository);
/** One that nobody has pushed to counts from its creation. */
export function pushedAtOf(repository: Repository): string | undefined {
  const { pushed_at: pushedAt } = replyOf(repository);
  return typeof pushedAt === "string" ? pushedAt : repository.createdAt;
}

/** The same with the fields that only a GET of the one repository has. */
export async function inFull(repository: Repository, context: Context): Promise<Repository> {
  if (hasMergeSettings(repository)) return repository;
  const named = await context.api.find(repository.path, repositoryReply);
  // The path may have become a namesake's since the listing.
  return named?.id === repository.id ? named : ((await fetchById(context, repository.id)) ?? repository);
}

async function readDependabot(
  setting: DependabotSetting,
  repository: Repository,
  { api }: Context,
): Promise<boolean | undefined> {
  try {
    const { body } = await api.request("GET", `${repository.path}/${DEPENDABOT_PATHS[setting]}`);
    return !isRecord(body) || body.enabled !== false;
  } catch (error) {
    if (!hasStatus(error, 403, 404) || error.needsSignOn) throw error;
    // 404 means off, but a user who is no administrator gets it too.
    const { permissions } = replyOf(repository);
    const isOutsider = api.credentialType !== "app" && isRecord(permissions) && permissions.admin === false;
    return error.status === 403 || isOutsider ? undefined : false;
  }
}

async function withMergeSettings(listed: Repository, context: Context): Promise<Live["values"]> {
  const batched = hasMergeSettings(listed) ? undefined : await fromBatch(context, MERGE_FRAGMENT, listed);
  const probe = async (): Promise<boolean> => hasMergeSettings(await inFull(listed, context));
  const shown = batched && (await isShown(context, "merge settings", listed, probe));
  return shown === undefined ? valuesOf(await inFull(listed, context)) : { ...valuesOf(listed), ...(shown && batched) };
}

const updatesReply = z.object({ dependabot_security_updates: z.object({ status: z.enum(["enabled", "disabled"]) }) });

/** GraphQL lacks security updates. They are off without alerts, and the listing may have them. */
async function dependabotSetting(
  setting: DependabotSetting,
  repository: Repository,
  context: Context,
): Promise<boolean | undefined> {
  const alerts = (await fromBatch(context, ALERTS_FRAGMENT, repository))?.hasVulnerabilityAlertsEnabled;
  const listed = updatesReply.safeParse(replyOf(repository).security_and_analysis).data?.dependabot_security_updates;
  const known = setting === "vulnerabilityAlerts" ? alerts : alerts && listed && listed.status === "enabled";
  const read = (): Promise<boolean | undefined> => readDependabot(setting, repository, context);
  const probe = async (): Promise<boolean> => (await read()) !== undefined;
  const shown = known === undefined ? undefined : await isShown(context, setting, repository, probe);
  if (shown === undefined) return read();
  return shown ? known : undefined;
}

/** Spends requests only on what is wanted. An archived repository misreports some settings, so those are left out. */
export async function observe(
  listed: Repository,
  isWanted: (input: keyof Inputs) => boolean,
  context: Context,
): Promise<Live> {
  const switches = listed.archived ? [] : (["vulnerabilityAlerts", "securityUpdates"] as const).filter(isWanted);
  // Asked together, they share a batch.
  const [values, states] = await Promise.all([
    MERGE_SETTINGS.some(isWanted) ? withMergeSettings(listed, context) : valuesOf(listed),
    Promise.all(switches.map((setting) => dependabotSetting(setting, listed, context))),
  ]);
  const unchecked: Record<string, string> = {};
  if (!values.archived) {
    for (const setting of MERGE_SETTINGS)
      if (isWanted(setting) && values[setting] === undefined) unchecked[setting] = MERGE_HIDDEN;
    for (const [index, setting] of switches.entries()) {
      values[setting] = states[index];
      if (values[setting] === undefined) unchecked[setting] = ADMINS_ONLY;
    }
  }
  return { id: String(listed.id), values, unchecked };
}

/** The declared settings and security features that the server does not show, for whatever reason. */
export function untold(declared: Inputs, { values }: Live): Record<string, string> {
  const features = Object.keys(declared.securityAndAnalysis ?? {}).filter(
    (key) => !(key in (values.securityAndAnalysis ?? {})),
  );
  const settings = values.archived
    ? []
    : SETTINGS.filter((each) => declared[each] !== undefined && values[each] === undefined);
  const paths = [...settings, ...features.map((key) => `securityAndAnalysis.${key}`)];
  return Object.fromEntries(
    paths.map((each) => [each, "The server does not have it here, or does not show it to this credential."]),
  );
}

export const outputs = {
  fullName: z.string().describe("`owner/name`."),
  nodeId: z.string().describe("The id in GraphQL."),
  htmlUrl: z.string().describe("The URL of its page."),
  cloneUrl: z.string().describe("The URL for cloning over HTTPS."),
  sshUrl: z.string().describe("The URL for cloning over SSH."),
};

/** Outputs are plain text, so they are empty where they would reveal a secret name. */
export function setOutputs(repository: Repository, context: Context): void {
  const isSecret = context.isSecret("name") || context.isSecret("org");
  for (const output of Object.keys(outputs))
    context.outputs[output] = isSecret ? "" : (replyOf(repository)[snakeCase(output)] ?? "");
}
