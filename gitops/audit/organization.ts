import { CharterError } from "../../api/errors";
import { evaluate, judges } from "../../policy/evaluate";
import type { Unseen } from "../../policy/objects";
import { observe } from "../../policy/observe";
import type { Policy } from "../../policy/policy";
import { rulesLeftOut } from "../../policy/scope";
import { SOURCES } from "../../policy/sources";
import { Context } from "../../provider/context";
import { listingsOf } from "../../provider/inventory";
import { requireOrganization } from "../../provider/organization";
import type { Session } from "../../provider/session";
import { kinds } from "../../resources";
import type { LongRead } from "../long-read";
import type { Progress } from "../progress";
import { scrub } from "../report/masking";
import { groupBy, type Report } from "../report/model";
import { credentialsOf } from "../report/subjects";
import { inventoryProgress, listableKinds, resolveScope } from "../scope";
import { option, optionName, type ScopeOptions } from "../options";
import { requestedBy } from "../selection";
import { policyFindings } from "./findings";

/** Runs the rules on the live organization. It only reads. */
export async function auditOrganization(
  session: Session,
  policy: Policy,
  options: ScopeOptions = {},
  progress?: Progress,
  read?: LongRead,
): Promise<Report> {
  const isJudged = (kind: string): boolean => judges(policy, kind);
  const allSources = options.kinds === undefined ? Object.keys(SOURCES) : [];
  const sources = allSources.filter(isJudged);
  const scope = await resolveScope(
    session,
    { ...options, all: policy.coversAll || options.all },
    {
      // The default scope has a kind that is also a source, and reads it that cheaper way.
      wanted: ({ name }) => isJudged(name) && (!sources.includes(name) || policy.coversAll || options.all === true),
      requests: requestedBy(policy),
      rulesLeftOut: rulesLeftOut(policy, [...allSources, ...listableKinds(options).map(({ name }) => name)]),
    },
  );
  const needsRepos =
    options.repositories === undefined && kinds.some(({ name, scope }) => scope === "repository" && isJudged(name));
  if (scope.kinds.length + sources.length === 0) {
    throw new CharterError(
      `no rule that is on looks at what is in scope.${needsRepos ? ` Add ${option("repositories")}, or more kinds.` : ""}`,
    );
  }

  read?.begin(session, scope, listingsOf(scope).length);
  const observation = await observe(session, policy, scope, {
    sources,
    onProgress: progress && inventoryProgress(progress, scope.org),
  });
  // Where kinds are listed, the inventory has already checked that the organization exists.
  if (scope.kinds.length === 0 && observation.unreadable.length > 0) {
    await requireOrganization(session.client(undefined, { org: scope.org }), scope.org);
  }
  const now = new Context(session).serverTime;
  const evaluation = evaluate(policy, observation, now);
  const { notes, ...found } = policyFindings(policy, evaluation, now);
  const report: Report = {
    command: "audit",
    targets: [scope.org],
    clean: "No findings",
    checked: evaluation.checked,
    ...found,
    notes: [
      ...notes,
      ...(read?.end() ?? []),
      ...unavailableNotes(observation.unavailable),
      ...(needsRepos
        ? [
            `The secrets, variables and settings of repositories were left out. \`${optionName("repositories")}\` adds them.`,
          ]
        : []),
    ],
  };
  return scrub(report, credentialsOf(session, []));
}

function unavailableNotes(unavailable: Unseen[]): string[] {
  return [...groupBy(unavailable, ({ reason }) => reason)].map(
    ([reason, entries]) =>
      `Not available here: ${[...new Set(entries.map(({ label }) => label.replace(/ in \S+$/, "")))].join(", ")}. ${reason}`,
  );
}
