import { z } from "zod";
import type { Context } from "../../provider/context";
import type { Effect, Transition } from "../../provider/effects";
import { defineKind, type Observed } from "../../provider/kind";
import { replyOf } from "../../provider/repositories";
import { findSite, inputs, readSite, sitePath, valuesOf, type Inputs, type Site } from "./site";
import { createSite, updateSite } from "./site-writer";

function observe(site: Site, context: Context): Observed<Inputs, Site> {
  context.outputs.htmlUrl = site.html_url;
  return { values: valuesOf(site), facts: site };
}

function warnOfTakeover({ cname, protected_domain_state }: Site, context: Context): void {
  if (!cname || protected_domain_state === "verified") return;
  context.announce(
    "warning: the site has given up its custom domain. While that domain's DNS points to GitHub, anyone can publish " +
      "under it. Remove the records, or verify the domain for the organization.",
  );
}

function effects({ inputs: declared, before, isDelete }: Transition<Inputs>, { where, org }: Context): Effect[] {
  // Unless it is told otherwise, GitHub may make the new site of a private repository public.
  const opens = before ? before.public === false && declared.public === true : declared.public !== false;
  if (isDelete || !opens || (!before && where.repository?.visibility === "public")) return [];
  return [
    {
      is: "public",
      who: `the Pages site of ${where.repository?.name ?? declared.repository ?? "a repository"}`,
      what: org,
    },
  ];
}

export const repoPages = defineKind({
  name: "RepoPages",
  description:
    "The GitHub Pages site of a repository.\n\n" +
    "**The site of a private repository can be public.** With `public: false`, nothing is published until the site is " +
    "private, and a new site is turned off again if it cannot be. Only the fields that are declared are managed.\n\n" +
    "With a custom domain, `httpsEnforced: true` waits for its certificate, which GitHub gets only once the domain's DNS " +
    "points there. So do not make those records depend on this resource.\n\n" +
    "A delete unpublishes the site. Remove its DNS records first or verify the domain, or anyone can publish under it. " +
    "GitHub turns on the site of `<org>.github.io` by itself, so give that one `adopt: true`.",
  scope: "repository",
  inputs,
  outputs: { htmlUrl: z.string().optional().describe("The address of the site.") },
  constraints: [
    ({ buildType, source }) =>
      buildType !== undefined &&
      (buildType === "legacy") !== (source !== undefined) && {
        field: "source",
        reason: source ? 'cannot be given with buildType "workflow"' : 'is required with buildType "legacy"',
      },
  ],
  keepsOmitted: "all",
  neverPruned: "that would take a site offline and free its domain",
  access: () => ({
    permissions: ["pages", "administration"],
    readPermissions: ["pages"],
    scope: "repo",
    planIfPrivate: "team",
  }),
  effects,

  async find(_declared, context) {
    const site = await findSite(context);
    return site && observe(site, context);
  },
  async list(context) {
    // The listing of repositories tells, which spares most of them a request.
    if (replyOf(context.repository).has_pages === false) return [];
    const site = await findSite(context);
    if (!site) return [];
    return [{ ...observe(site, context), inherited: site.cname ? [] : ["cname"] }];
  },

  async create(declared, context) {
    context.confirm(observe(await createSite(declared, context), context).values);
  },

  async update(declared, { changed, live }, context) {
    const before = live.facts ?? (await readSite(context));
    const isDue = (name: string): boolean =>
      changed.has(name) ||
      (name === "httpsEnforced" && changed.has("cname")) ||
      (name === "source" && changed.has("buildType")) ||
      // New content must not go to a site that somebody has opened since the last refresh.
      (name === "public" && declared.public === false);
    const due = Object.fromEntries(Object.entries(declared).filter(([name]) => isDue(name)));
    const after = await updateSite(due, before, context);
    if (after.cname !== before.cname) warnOfTakeover(before, context);
    context.confirm(observe(after, context).values);
  },

  async remove(_declared, { facts }, context) {
    await context.api.delete(sitePath(context));
    if (facts) warnOfTakeover(facts, context);
  },
});
