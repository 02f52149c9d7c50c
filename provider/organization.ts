import { z } from "zod";
import type { Client } from "../api/client";
import { CharterError, hasStatus, unless } from "../api/errors";
import { path } from "../api/path";
import { parseReply } from "../api/reply";
import type { Reply } from "../api/request";
import type { Transport } from "../api/transport";
import type { Context } from "./context";

const organizationReply = z
  .object({
    id: z.number(),
    login: z.string(),
    created_at: z.string().nullish(),
    plan: z.object({ name: z.string() }).nullish(),
    total_private_repos: z.number().nullish(),
    owned_private_repos: z.number().nullish(),
  })
  .transform(({ id, login, created_at, plan, total_private_repos, owned_private_repos }) => ({
    id,
    login,
    createdAt: created_at,
    plan: plan?.name,
    // Only an owner is told. The total can include members' private forks, which the organization does not list.
    privateRepositories: owned_private_repos ?? total_private_repos ?? undefined,
  }));
export type Organization = z.output<typeof organizationReply>;

const anyDocument = z.record(z.string(), z.unknown());
const HAND_OVER_MS = 30_000;

/** The whole replies that `findOrganization` got, by address, each until `readOrganization` takes it. */
const spare = new WeakMap<Transport, Map<string, { at: number; reply: Reply }>>();

const known = new WeakMap<Transport, Map<string, Promise<Organization | undefined>>>();

/** By login or id, at one request a run. Nothing where the server does not tell: not every compatible API has the route. */
export function findOrganization(api: Client, ref: string | number): Promise<Organization | undefined> {
  const address = typeof ref === "number" ? path`/organizations/${ref}` : path`/orgs/${ref}`;
  const key = address.toLowerCase();
  const reads = known.get(api.transport) ?? new Map<string, Promise<Organization | undefined>>();
  const read = reads.get(key) ?? unless([403, 404], identifyAt(api, address));
  known.set(api.transport, reads.set(key, read));
  read.catch(() => reads.delete(key));
  return read;
}

async function identifyAt(api: Client, address: string): Promise<Organization> {
  const { transport } = api;
  const at = transport.runtime.clock.now();
  const reply = await api.request("GET", address);
  const replies = spare.get(transport) ?? new Map<string, { at: number; reply: Reply }>();
  spare.set(transport, replies.set(address.toLowerCase(), { at, reply }));
  return parseReply(reply, organizationReply);
}

/** All that the server tells of an organization. The first call reuses the read that identified it, if that is recent. */
export async function readOrganization({ api, org, clock, look }: Context): Promise<Record<string, unknown>> {
  const address = path`/orgs/${org}`;
  await findOrganization(api, org);
  const earlier = spare.get(api.transport)?.get(address.toLowerCase());
  spare.get(api.transport)?.delete(address.toLowerCase());
  const isUsable = earlier && look !== "fresh" && clock.now() - earlier.at <= HAND_OVER_MS;
  try {
    return parseReply(isUsable ? earlier.reply : await api.request("GET", address), anyDocument);
  } catch (error) {
    if (!hasStatus(error, 404) || (await api.dialect()) === "github") throw error;
    throw error.withCause("unavailable", "This server does not give an organization's own settings.");
  }
}

/** A mistyped name gets a 404 from every route, as a missing permission does. Ask after a refusal, to tell which. */
export async function requireOrganization(api: Client, org: string): Promise<void> {
  try {
    await api.request("GET", path`/orgs/${org}`);
  } catch (error) {
    // After any other failure, the refusal that led here is what the user must hear of.
    if (!hasStatus(error, 404)) return;
    throw new CharterError(
      `nothing of ${org} could be read: ${api.settings.baseUrl} has no organization of that name, ` +
        "or none that the credential may see.",
    );
  }
}
