import { CharterError } from "../../api/errors";
import type { Context } from "../../provider/context";
import type { Effect, Transition } from "../../provider/effects";
import { defineKind } from "../../provider/kind";
import { requireUnnamed } from "../still-named";
import { environments, environmentsOf, type Environment } from "./environments";
import { constraints, countOf, inputs, type Inputs } from "./inputs";
import { observeListed } from "./observe";
import { protectionOf } from "./protection";
import { deleteEnvironment } from "./remove";
import { unsafeChange } from "./safety";
import { writeEnvironment } from "./write";

const UNSHOWN_BYPASS = { canAdminsBypass: "The server does not show it." };

/** Publishing a site creates this one, limited to the site's branch. */
function isMadeByPages(environment: Environment): boolean {
  const { reviewers, waitTimer } = protectionOf(environment);
  return environment.name === "github-pages" && reviewers.length === 0 && waitTimer === 0;
}

function effects({ inputs: given, before, isDelete }: Transition<Inputs>, context: Context): Effect[] {
  const [old, next] = [before?.reviewers, isDelete ? undefined : (given.reviewers ?? before?.reviewers)];
  const repository = context.where.repository?.name ?? given.repository ?? "a new repository";
  const where = `${given.name ?? "a new environment"} in ${repository}`;
  const people = (reviewers: Inputs["reviewers"]): string[] => [
    ...(reviewers?.teams ?? []).map((team) => `team ${team}`),
    ...(reviewers?.users ?? []).map(String),
  ];
  const only = (is: Effect["is"], some: string[], others: string[]): Effect[] =>
    some
      .filter((who) => !others.some((other) => other.toLowerCase() === who.toLowerCase()))
      .map((who) => ({ is, who, what: `approval of deployments to ${where}` }));
  const opened: Effect = {
    is: "gains",
    who: "everyone who can push",
    what: `deployment to ${where} without an approval`,
  };
  return [
    ...only("gains", people(next), people(old)),
    ...only("loses", people(old), people(next)),
    ...(countOf(old) > 0 && countOf(next) === 0 ? [opened] : []),
  ];
}

export const repoEnvironment = defineKind({
  name: "RepoEnvironment",
  description:
    "A deployment environment of a repository, with the rules that protect it.\n\nNew rules are in place before old " +
    "ones are turned off. GitHub drops a reviewer who has no access to the repository, so that fails before any write: " +
    'give the `RepoAccess` in `dependsOn`. A change from `branches: "protected"` to patterns lets every branch deploy ' +
    "for a moment, so it is made only while there are reviewers.\n\nIts secrets and variables can be created in the same " +
    "run: declare them after it, or give them its `name`. It is never replaced, and a delete fails while it holds any. " +
    "A delete also fails the jobs that wait for it, and a workflow that names it creates it again without protection." +
    "\n\nIn a private repository, an environment needs the Team plan, and reviewers and timers need Enterprise. The " +
    "protection rules of Apps are left as they are.",
  scope: "repository",
  inputs,
  constraints,
  idOutput: "environmentId",
  keepsOmitted: "all",
  neverReplaced: "it holds secrets and the history of deployments",
  neverPruned: "a workflow that names it would create it again without its protection",
  access: ({ reviewers }) => ({
    permissions: ["administration"],
    // A delete first lists the secrets and variables.
    readPermissions: ["actions", "environments", ...(countOf({ teams: reviewers?.teams }) > 0 ? ["members"] : [])],
    scope: "repo",
    planIfPrivate: "team",
  }),
  effects,
  guard: {
    fields: ["reviewers", "preventSelfReview", "branches", "tags"],
    refuse: (declared, { changed, live }) => changed.size > 0 && unsafeChange(declared, live.values),
  },

  async find({ name, branches, tags, canAdminsBypass }, context) {
    const listed = await environmentsOf(context).find(name.toLowerCase());
    if (!listed) return undefined;
    const needs = { patterns: (branches ?? tags) !== undefined, bypass: canAdminsBypass !== undefined };
    const live = await observeListed(listed, needs, context);
    const isUnshown = needs.bypass && live.values.canAdminsBypass === undefined;
    return isUnshown ? { ...live, unchecked: { ...live.unchecked, ...UNSHOWN_BYPASS } } : live;
  },

  async list(context, _variant, detailed) {
    const observed = (await environmentsOf(context).all()).map(async (listed) => ({
      ...(await observeListed(listed, { patterns: detailed, bypass: detailed }, context)),
      builtIn: isMadeByPages(listed),
    }));
    return Promise.all(observed);
  },

  async create(declared, context) {
    // The PUT would overwrite one that was made since the listing.
    if (await environmentsOf(context).fetch(declared.name)) {
      throw new CharterError("it was created outside during this run. Set `adopt: true` to take it over.");
    }
    await writeEnvironment(declared, undefined, context);
  },

  async update(declared, _change, context) {
    await writeEnvironment(declared, await environmentsOf(context).fetch(declared.name), context);
  },

  async remove(declared, _live, context) {
    await requireUnnamed(environments, [declared.name], declared, context);
    await deleteEnvironment(declared.name, context);
  },
});
