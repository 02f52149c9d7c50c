import { CharterError } from "../../api/errors";
import { evaluate, judges } from "../../policy/evaluate";
import type { Unseen } from "../../policy/objects";
import { observe } from "../../policy/observe";
import type { Policy } from "../../policy/policy";
import { rulesLeftOut, rulesStillOff } from "../../policy/scope";
import { SOURCES, sourcesFollowing } from "../../policy/sources";
import { Context } from "../../provider/context";
import { listingsOf } from "../../provider/inventory";
import { requireOrganization } from "../../provider/organization";
import type { Session } from "../../provider/session";
import { kinds } from "../../resources";
import type { LongRead } from "../long-read";
import type { Progress } from "../progress";
import { scrub } from "../report/masking";
import { groupBy, type Report } from "../report/model";
import { provenanceFor } from "../report/provenance";
import { credentialsOf } from "../report/subjects";
import { inventoryProgress, listableKinds, resolveScope } from "../scope";
import { option, optionName, type ScopeOptions } from "../options";
import { namedKinds, requestedBy } from "../selection";
import { policyFindings, unusedExceptionNotes } from "./findings";

/** Runs the rules on the live organization. It only reads. */
export async function auditOrganization(
  session: Session,
  policy: Policy,
  options: ScopeOptions = {},
  progress?: Progress,
  read?: LongRead,
): Promise<Report> {
  const isJudged = (kind: string): boolean => judges(policy, kind);
  const named = options.kinds && namedKinds(options.kinds).map(({ name }) => name);
  const wantedSources = named ? sourcesFollowing(named) : Object.keys(SOURCES);
  const isOfRepository = (source: string): boolean => SOURCES[source]?.scope === "repository";
  const allSources = wantedSources.filter((source) => options.repositories !== undefined || !isOfRepository(source));
  const sources = allSources.filter(isJudged);
  const scope = await resolveScope(
    session,
    { ...options, all: policy.coversAll || options.all },
    {
      // The default scope has a kind that is also a source, and reads it that cheaper way.
      wanted: ({ name }) => isJudged(name) && (!sources.includes(name) || policy.coversAll || options.all === true),
      requests: requestedBy(policy),
      readsRepositories: sources.some(isOfRepository),
      rulesLeftOut: rulesLeftOut(policy, [...allSources, ...listableKinds(options).map(({ name }) => name)]),
    },
  );
  const needsRepos =
    options.repositories === undefined &&
    (kinds.some(({ name, scope }) => scope === "repository" && isJudged(name)) ||
      wantedSources.filter(isOfRepository).some(isJudged));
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
  const now = new Context(session).serverTime;
  const evaluation = evaluate(policy, observation, now);
  // Where kinds or repositories are listed, that has already shown that the organization exists.
  const isBlind = observation.unreadable.length > 0 || (evaluation.checked === 0 && evaluation.notChecked.length > 0);
  if (scope.kinds.length + scope.repositories.length === 0 && isBlind) {
    await requireOrganization(session.client(undefined, { org: scope.org }), scope.org);
  }
  const { notes, ...found } = policyFindings(policy, evaluation, now);
  const stillOff = rulesStillOff(policy);
  const { source, digest } = policy;
  const report: Report = {
    command: "audit",
    targets: [scope.org],
    clean: "No findings",
    checked: evaluation.checked,
    provenance: provenanceFor(
      session,
      source === undefined ? "the shipped rules" : `${source} (sha256 ${digest ?? ""})`,
    ),
    ...found,
    notes: [
      ...notes,
      ...unusedExceptionNotes(evaluation, now),
      ...(read?.end() ?? []),
      ...(stillOff.length > 0 ? [`Rules that are off until a policy file names them: ${stillOff.join(", ")}.`] : []),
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

export function unavailableNotes(unavailable: Unseen[]): string[] {
  return [...groupBy(unavailable, ({ reason }) => reason)].map(
    ([reason, entries]) =>
      `Not available here: ${[...new Set(entries.map(({ label }) => label.replace(/ in \S+$/, "")))].join(", ")}. ${reason}`,
  );
}
