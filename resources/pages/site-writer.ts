import { ApiError, CharterError, hasStatus, unless } from "../../api/errors";
import { parseReply } from "../../api/reply";
import { describeEdition, lacksEdition } from "../../provider/access";
import { differing } from "../../provider/compare";
import type { Context } from "../../provider/context";
import type { Props } from "../../provider/fields";
import { fieldsOf } from "../../provider/kind";
import { MissingReferenceError } from "../../provider/referent";
import { fetchName, requireReadable } from "../contents/branches";
import { inputs, readSite, sitePath, siteReply, valuesOf, type Inputs, type Site } from "./site";

/** A read can lag behind a write, so a contradiction is believed only after these pauses. */
const SECOND_LOOKS = [500, 1500, 3000];
const FAILED_CERTIFICATES = ["errored", "bad_authz", "authorization_revoked"];

/** Turns Pages on. A site that must be private publishes nothing until it is. */
export async function createSite(wanted: Inputs, context: Context): Promise<Site> {
  const { source, buildType = source && "legacy" } = wanted;
  if (!buildType) throw new CharterError('a new site needs a source, or `buildType: "workflow"`.');
  await requirePossible(wanted, context);
  const body = wanted.public === false ? { build_type: "workflow" } : { build_type: buildType, source };
  let site = parseReply(await context.api.post(sitePath(context), body), siteReply);
  try {
    site = await restrict(wanted, site, context);
  } catch (error) {
    // The next run of a workflow would publish it to everyone.
    if (!(error instanceof ApiError && error.unclear)) await context.api.delete(sitePath(context));
    throw error;
  }
  return configure(wanted, site, context);
}

export async function updateSite(wanted: Inputs, site: Site, context: Context): Promise<Site> {
  await requirePossible(wanted, context);
  return configure(wanted, await restrict(wanted, site, context), context);
}

async function requirePossible({ source, cname }: Inputs, context: Context): Promise<void> {
  if (cname && lacksEdition(context.api, "cloud")) {
    throw new CharterError(`cname: custom domains exist ${describeEdition("cloud")}.`, { refusal: "unavailable" });
  }
  // A credential that may not read branches leaves this to the server.
  if (source && (await unless([403, 404], lacksBranch(source.branch, context)))) {
    throw new MissingReferenceError("source.branch: there is no such branch.");
  }
}

async function lacksBranch(name: string, context: Context): Promise<boolean> {
  if ((await fetchName(context, name)) === name) return false;
  await requireReadable(context);
  return true;
}

/** Comes first and alone, so that no new content is public even for a moment. */
async function restrict(wanted: Inputs, site: Site, context: Context): Promise<Site> {
  if (wanted.public !== false || site.public === false) return site;
  const after = await put({ public: false }, { public: false }, site, context);
  if (after.public === false) return after;
  throw new CharterError("public: the server accepted the request, but the site is public. Nothing new was published.");
}

/** The content changes before a private site is opened, and the domain before HTTPS, which needs its certificate. */
async function configure(wanted: Inputs, before: Site, context: Context): Promise<Site> {
  const { cname, httpsEnforced, buildType = wanted.source && "legacy" } = wanted;
  const path = wanted.source?.path ?? valuesOf(before).source?.path ?? "/";
  const source = wanted.source && { branch: wanted.source.branch, path };
  let site = await put({ buildType, source }, { build_type: buildType, source }, before, context);
  if (wanted.public) site = await put({ public: true }, { public: true }, site, context);
  site = await put({ cname }, { cname: cname === "" ? null : cname }, site, context);
  if (httpsEnforced && !site.https_enforced) return enforceHttps(context);
  return put({ httpsEnforced }, { https_enforced: httpsEnforced }, site, context);
}

function enforceHttps(context: Context): Promise<Site> {
  return context.waitFor("the certificate of the site's domain, whose DNS must point to GitHub", async () => {
    const site = await readSite(context);
    const state = site.https_certificate?.state ?? "approved";
    if (FAILED_CERTIFICATES.includes(state)) {
      throw new CharterError(
        `httpsEnforced: GitHub got no certificate for the domain (${state}). Check its DNS records.`,
      );
    }
    if (state !== "approved") return undefined;
    return put({ httpsEnforced: true }, { https_enforced: true }, site, context).catch((error: unknown) => {
      if (hasStatus(error, 404) && /certificate/i.test(error.reason)) return undefined;
      throw error;
    });
  });
}

/** Sends `body` unless the site has `values` already, and reads the site back. */
async function put(values: Props, body: Props, site: Site, context: Context): Promise<Site> {
  const fields = fieldsOf(inputs).filter(({ name }) => values[name] !== undefined);
  const hasValues = (each: Site): boolean => differing(fields, values, valuesOf(each)).length === 0;
  if (hasValues(site)) return site;
  // A write that leaves the domain out may remove it.
  await context.api.put(sitePath(context), { ...(site.cname && { cname: site.cname }), ...body });
  let after = await readSite(context);
  for (const pause of SECOND_LOOKS) {
    if (hasValues(after)) break;
    await context.clock.sleep(pause);
    after = await readSite(context);
  }
  return after;
}
