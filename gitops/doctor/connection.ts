import { z } from "zod";
import type { Client } from "../../api/client";
import { ApiError, CharterError, hasStatus, unless } from "../../api/errors";
import { path } from "../../api/path";
import { parseReply } from "../../api/reply";
import type { Reply } from "../../api/request";
import { settingName } from "../../api/settings";
import { findOrganization } from "../../provider/organization";
import type { Grant } from "./permissions";

export interface Check {
  topic: string;
  /** `failed` ends the examination. */
  verdict: "ok" | "warning" | "failed";
  text: string;
}

export interface Checked {
  checks: Check[];
  /** Absent when no more requests can be made. */
  grant?: Grant;
  /** What was given as the organization is a user, who has only repositories. */
  isPersonal?: boolean;
}

const LOW_QUOTA = 0.1;
const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

const quotaReply = z.object({
  resources: z.object({ core: z.object({ limit: z.number(), remaining: z.number(), reset: z.number() }) }),
});
const accountReply = z.object({ login: z.string(), type: z.string().optional() });
const installationReply = z.object({
  permissions: z.record(z.string(), z.string()),
  repository_selection: z.string().optional(),
});

/** Checks the URL, the edition, the credential, the quota and the organization, as far as each allows the next. */
export async function checkConnection(api: Client, org: string | undefined): Promise<Checked> {
  const checks: Check[] = [];
  let topic = "Credential";
  try {
    // Without any, there is no use in asking the server.
    await api.transport.credentials.header("token", org);
    topic = "URL";
    const { reply, quota } = await greet(api);
    checks.push(urlCheck(api), editionCheck(api));
    topic = "Credential";
    const { grant, text } = await identify(api, reply, org);
    checks.push({ topic, verdict: "ok", text }, quotaCheck(quota));
    if (quota?.remaining === 0) return { checks };
    topic = "Organization";
    if (org === undefined) return { checks, grant };
    const { login, isPersonal } = await accountOf(api, org);
    checks.push({ topic, verdict: "ok", text: isPersonal ? `${login}, which is a personal account` : login });
    return { checks, grant, isPersonal };
  } catch (error) {
    if (!(error instanceof CharterError)) throw error;
    if (hasStatus(error, 401, 403) && topic === "URL") topic = "Credential";
    if (error instanceof ApiError && error.status === undefined) topic = "URL";
    return { checks: [...checks, { topic, verdict: "failed", text: error.message }] };
  }
}

type Quota = z.output<typeof quotaReply>["resources"]["core"];

async function greet(api: Client): Promise<{ reply: Reply; quota?: Quota }> {
  const reply = await unless([404], api.request("GET", "/rate_limit"));
  if (reply) return { reply, quota: parseReply(reply, quotaReply).resources.core };
  // That is the answer both of a server without rate limits and of a wrong URL.
  try {
    return { reply: await api.request("GET", "/meta") };
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
    const setting = settingName("baseUrl", api.settings.connection);
    throw error.withHint(
      `The API is not there. Check ${setting}: the URL of GitHub Enterprise Server ends in /api/v3.`,
    );
  }
}

function urlCheck({ settings: { baseUrl } }: Client): Check {
  const { protocol, hostname } = new URL(baseUrl);
  return protocol === "http:" && !LOOPBACK.test(hostname)
    ? { topic: "URL", verdict: "warning", text: `${baseUrl} is not https: the credential travels in plain text` }
    : { topic: "URL", verdict: "ok", text: baseUrl };
}

function editionCheck({ transport: { serverVersion, dialect = "service" } }: Client): Check {
  const edition = serverVersion ? `GitHub Enterprise Server ${serverVersion}` : "the cloud edition";
  return { topic: "Edition", verdict: "ok", text: `${edition}, in the ${dialect} dialect` };
}

async function identify(api: Client, reply: Reply, org: string | undefined): Promise<{ grant: Grant; text: string }> {
  const { app } = api.settings;
  const installationId = await api.transport.credentials.installationId(org);
  if (app && installationId) {
    const where = path`/app/installations/${installationId}`;
    const { permissions, repository_selection } = await api.get(where, installationReply, { auth: "app" });
    const reach = repository_selection === "selected" ? ", which sees only selected repositories" : "";
    return { grant: { permissions }, text: `the App ${app.id}${reach}` };
  }
  // An App's user token has no scopes, but gets their header, empty.
  if (api.credentialType === "app") return { grant: {}, text: "a token of an App" };
  const scopes = reply.headers["x-oauth-scopes"]?.split(/[\s,]+/).filter(Boolean);
  if (scopes) return { grant: { scopes }, text: `a classic token with the scopes: ${scopes.join(", ") || "none"}` };
  return { grant: {}, text: "a fine-grained token" };
}

function quotaCheck(quota: Quota | undefined): Check {
  if (!quota) return { topic: "Quota", verdict: "ok", text: "the server sets no limit" };
  const { remaining, limit, reset } = quota;
  const renewal = new Date(reset * 1000).toISOString().slice(11, 16);
  return {
    topic: "Quota",
    verdict: remaining === 0 ? "failed" : remaining < limit * LOW_QUOTA ? "warning" : "ok",
    text: `${remaining.toLocaleString("en")} of ${limit.toLocaleString("en")} requests left until ${renewal} UTC`,
  };
}

async function accountOf(api: Client, org: string): Promise<{ login: string; isPersonal: boolean }> {
  const known = await findOrganization(api, org);
  try {
    // Asking again gives the server's own words for a refusal.
    return { login: (known ?? (await api.get(path`/orgs/${org}`, accountReply))).login, isPersonal: false };
  } catch (error) {
    if (!hasStatus(error, 404)) throw error;
    const user = await api.find(path`/users/${org}`, accountReply);
    if (user?.type === "User") return { login: user.login, isPersonal: true };
    throw error.withHint(`Check the name "${org}".`);
  }
}
