import { z } from "zod";
import { unless } from "../api/errors";
import { itemsOf, linkOf } from "../api/paging";
import { path } from "../api/path";
import type { Context } from "./context";
import { findOrganization } from "./organization";

/**
 * How many of an organization's repositories the credential sees. GitHub silently omits the others from every list. It
 * is `unknown` for a fine-grained token that is not told how many the organization has.
 */
export type Sight = { is: "full" | "unknown" } | { is: "partial"; why: string };

const installationReply = z.object({ repository_selection: z.string().optional() });

/** Costs a request or two in a run, and the listing of repositories, which most runs need anyway. */
export function sightOf(context: Context): Promise<Sight> {
  return context.once(`sight of ${context.org.toLowerCase()}`, () => findSight(context));
}

/** A sentence that says why lists of repositories may be incomplete. Undefined if there is no sign of that. */
export async function blindSpot(context: Context): Promise<string | undefined> {
  const sight = await sightOf(context);
  return sight.is === "partial" ? sight.why : undefined;
}

async function findSight(context: Context): Promise<Sight> {
  const { api, org } = context;
  const selection = await installationSelection(context);
  if (selection === "all") return { is: "full" };

  const owned = (await findOrganization(api, org))?.privateRepositories;
  if (owned !== undefined) {
    const seen = await countSeen(owned, context);
    if (seen >= owned) return { is: "full" };
    return { is: "partial", why: `The credential sees only ${seen} of the ${owned} private repositories of ${org}.` };
  }
  if (selection === "selected") {
    return { is: "partial", why: `The App's installation has only selected repositories of ${org}.` };
  }
  const reply = await unless([403, 404], api.request("GET", "/rate_limit"));
  // An App's token for a user has this header too, but empty.
  const scopes = reply?.headers["x-oauth-scopes"];
  if (scopes && !scopes.split(/[\s,]+/).includes("repo")) {
    return { is: "partial", why: "The token lacks the scope repo, so it sees no private repository." };
  }
  return { is: scopes ? "full" : "unknown" };
}

/**
 * The repository selection of an installation token, which can be narrower than the installation's. Other token types
 * cannot call this route.
 */
async function installationSelection({ api }: Context): Promise<string | undefined> {
  if (api.credentialType !== "app") return undefined;
  const request = api.get("/installation/repositories", installationReply, { query: { per_page: 1 } });
  return (await unless([403, 404], request))?.repository_selection;
}

/**
 * Every credential sees the public ones. The shared listing may be older than the count, so it is read again if it has
 * too few.
 */
async function countSeen(owned: number, context: Context): Promise<number> {
  const { api, org, repositories } = context;
  if (owned === 0) return 0;
  if (context.isSparing && (await unless([403, 404], countUnlisted(context))) === owned) return owned;
  const shared = await unless([403, 404], repositories.all());
  const seen = shared?.filter(({ visibility }) => visibility !== "public").length ?? 0;
  if (!shared || seen >= owned) return seen;
  const fresh = await api.list(path`/orgs/${org}/repos`, z.object({ private: z.boolean() }));
  return fresh.filter((repository) => repository.private).length;
}

/** With one repository to a page, the number of the last page is their count. */
async function countUnlisted({ api, org }: Context): Promise<number> {
  const countOf = async (type: string): Promise<number> => {
    const reply = await api.request("GET", path`/orgs/${org}/repos`, undefined, { query: { type, per_page: 1 } });
    return Number(linkOf(reply, "last")?.searchParams.get("page") ?? itemsOf(reply, undefined).length);
  };
  const [all, open] = await Promise.all([countOf("all"), countOf("public")]);
  return all - open;
}
