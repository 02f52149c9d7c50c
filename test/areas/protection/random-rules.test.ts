import { expect, test } from "vitest";
import type { Sandbox } from "../../../sandbox";
import { APP } from "../../../sandbox/kit";
import type { ActorRef, Rule } from "../../../sandbox/routes/protection/store";
import { scan } from "../../drift/support";
import { Random } from "../../support/random";
import { outside, served, takeWrites } from "../../support/sandbox";
import { type Props, Stack } from "../../support/stack";
import { APIS, open, rule, storedRules } from "./support";

const ROUNDS = 12;
const REVIEWS = "requiredPullRequestReviews";
const CHECKS = "requiredStatusChecks";

/** Each flag's path in the inputs, and its name in the sandbox. */
const FLAGS: Record<string, keyof Rule> = {
  enforceAdmins: "isAdminEnforced",
  requiredSignatures: "requiresCommitSignatures",
  requiredLinearHistory: "requiresLinearHistory",
  requiredConversationResolution: "requiresConversationResolution",
  lockBranch: "lockBranch",
  allowForkSyncing: "lockAllowsFetchAndMerge",
  allowDeletions: "allowsDeletions",
  allowForcePushes: "allowsForcePushes",
  blockCreations: "blocksCreations",
  restrictions: "restrictsPushes",
  requiredDeployments: "requiresDeployments",
  [REVIEWS]: "requiresApprovingReviews",
  [`${REVIEWS}.dismissStaleReviews`]: "dismissesStaleReviews",
  [`${REVIEWS}.requireCodeOwnerReviews`]: "requiresCodeOwnerReviews",
  [`${REVIEWS}.requireLastPushApproval`]: "requireLastPushApproval",
  [`${REVIEWS}.dismissalRestrictions`]: "restrictsReviewDismissals",
  [CHECKS]: "requiresStatusChecks",
  [`${CHECKS}.strict`]: "requiresStrictStatusChecks",
};

const LISTS = {
  restrictions: "push",
  bypassForcePushAllowances: "bypassForcePush",
  [`${REVIEWS}.dismissalRestrictions`]: "reviewDismissal",
  [`${REVIEWS}.bypassPullRequestAllowances`]: "bypassPullRequest",
} as const;

type Ids = Record<string, number>;

function randomInputs(random: Random, ids: Ids, hasGraphql: boolean): Props {
  const maybe = <T>(make: () => T) => (random.chance(0.75) ? make() : undefined);
  const orOff = <T>(make: () => T) => maybe(() => random.chance(0.8) && make());
  const flag = () => maybe(() => random.chance(0.5));
  const spelt = (name: string) => random.pick([name, name.toUpperCase(), ids[name]!]);
  const some = (...names: string[]) => maybe(() => names.filter(() => random.chance(0.6)).map(spelt));
  const actors = () => ({ users: some("ana", "bo"), teams: some("payments", "platform"), apps: some(APP.slug) });
  const check = (context: string) => ({ context, app: orOff(() => spelt(random.pick([APP.slug, "github-actions"]))) });
  const [restrictions, lockBranch, allowForcePushes] = [orOff(actors), flag(), flag()];
  const inputs = {
    pattern: hasGraphql ? random.pick(["main", "release/**/*", "v[0-9]*"]) : "main",
    ...{ restrictions, lockBranch, allowForcePushes, enforceAdmins: flag(), allowDeletions: flag() },
    ...{ requiredSignatures: flag(), requiredLinearHistory: flag(), requiredConversationResolution: flag() },
    blockCreations: restrictions ? flag() : undefined,
    allowForkSyncing: lockBranch ? flag() : undefined,
    [REVIEWS]: orOff(() => ({
      requiredApprovingReviewCount: maybe(() => random.between(0, 6)),
      ...{ dismissStaleReviews: flag(), requireCodeOwnerReviews: flag(), requireLastPushApproval: flag() },
      dismissalRestrictions: orOff(actors),
      bypassPullRequestAllowances: maybe(actors),
    })),
    [CHECKS]: orOff(() => ({ strict: flag(), checks: maybe(() => random.some(["build", "lint", "Lint"]).map(check)) })),
    ...(hasGraphql && {
      requiredDeployments: orOff(() => random.some(["staging", "QA"])),
      bypassForcePushAllowances: allowForcePushes === false ? maybe(actors) : undefined,
    }),
  };
  return JSON.parse(JSON.stringify(inputs));
}

function toggled<T>(items: T[], item: T) {
  const others = items.filter((each) => JSON.stringify(each) !== JSON.stringify(item));
  return others.length < items.length ? others : [...items, item];
}

/** For each declared path, an edit of the stored rule that changes that path and no other. */
function editsOf(inputs: Props, ids: Ids): [path: string, edit: (stored: Rule) => void][] {
  const at = (path: string) => path.split(".").reduce((value, key) => (value || undefined)?.[key], inputs);
  const edits: ReturnType<typeof editsOf> = [];
  const hasDependent: Props = {
    restrictions: inputs.blockCreations,
    lockBranch: inputs.allowForkSyncing,
    allowForcePushes: inputs.bypassForcePushAllowances,
  };
  for (const [path, name] of Object.entries(FLAGS)) {
    if (at(path) === undefined || hasDependent[path]) continue;
    edits.push([path, (stored) => Object.assign(stored, { [name]: !stored[name] })]);
  }
  const actors: Record<string, ActorRef> = {
    users: { type: "User", id: ids.bo! },
    teams: { type: "Team", id: ids.payments! },
    apps: { type: "App", id: APP.id },
  };
  for (const [path, list] of Object.entries(LISTS)) {
    for (const [type, actor] of at(path) ? Object.entries(actors) : []) {
      edits.push([`${path}.${type}`, (stored) => (stored[list] = toggled(stored[list], actor))]);
    }
  }
  const count = `${REVIEWS}.requiredApprovingReviewCount`;
  if (at(count) !== undefined) edits.push([count, (stored) => (stored.reviewCount = (stored.reviewCount + 1) % 7)]);
  if (inputs.requiredDeployments) {
    edits.push(["requiredDeployments", (stored) => (stored.environments = toggled(stored.environments, "qa"))]);
  }
  const checks: Props[] | undefined = at(`${CHECKS}.checks`);
  if (checks) edits.push([`${CHECKS}.checks.extra`, (stored) => stored.checks.push({ context: "extra", appId: null })]);
  for (const { context, app } of checks ?? []) {
    const rebind = ({ checks: all }: Rule) => {
      const check = all.find((each) => each.context === context)!;
      check.appId = check.appId === APP.id ? null : APP.id;
    };
    if (app !== undefined) edits.push([`${CHECKS}.checks.${context}.app`, rebind]);
  }
  return edits;
}

async function idsIn(sandbox: Sandbox): Promise<Ids> {
  const ids: Ids = {};
  for (const path of ["/users/ana", "/users/bo", "/orgs/acme/teams/payments", "/orgs/acme/teams/platform"]) {
    ids[path.split("/").at(-1)!] = (await served(sandbox, path)).id;
  }
  return { ...ids, [APP.slug]: APP.id, "github-actions": (await served(sandbox, "/apps/github-actions")).id };
}

test.each(APIS)(
  "through %s, a random rule never drifts, and one edit is reported at its path",
  async (api, options) => {
    const { sandbox } = await open(options);
    for (const name of ["staging", "qa"]) await outside(sandbox, "PUT", `/repos/acme/web/environments/${name}`);
    const ids = await idsIn(sandbox);
    const stack = new Stack(sandbox);
    // Each round changes the rule of the one before, so what it leaves out has values of its own.
    for (let round = 0; round < ROUNDS; round++) {
      const random = new Random(`${api} ${round}`);
      const inputs = randomInputs(random, ids, options.graphql !== false);
      const seen = `round ${round}: ${JSON.stringify(inputs)}`;
      await stack.up(rule(inputs));
      sandbox.clock.advance(120_000);
      const stored = storedRules(sandbox)[0]!;
      stored.revision++;
      sandbox.clearLog();
      expect(await stack.up(rule(inputs), { refresh: true }), seen).toEqual({ it: "same" });
      expect(takeWrites(sandbox), seen).toEqual([]);

      const edits = editsOf(inputs, ids);
      for (const [path, edit] of edits.filter((_, index) => (index + round) % 3 === 0)) {
        const before = structuredClone(stored);
        edit(stored);
        const changes = (await scan(stack)).findings.flatMap((finding) => finding.changes ?? []);
        const reported = changes.flatMap(({ field, paths }) => paths?.map((each) => each.path) ?? field);
        expect(reported, seen).toEqual([path]);
        Object.assign(stored, before);
      }
      random.pick(edits)[1](stored);
      expect(await stack.up(rule(inputs), { refresh: true }), seen).toEqual({ it: "update" });
      expect(await stack.refresh(), seen).toEqual({});
    }
  },
);
