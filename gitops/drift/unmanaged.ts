import type { Item, Scope } from "../../provider/inventory";
import type { Kind } from "../../provider/kind";
import type { Session } from "../../provider/session";
import type { Claim, Holder } from "../claims";
import { ignoring } from "../ignore";
import { describeGaps } from "../listing";
import type { Progress } from "../progress";
import type { Finding, Report } from "../report/model";
import { describeResource } from "../report/subjects";
import { count } from "../report/wording";
import { inventoryProgress, orgOf, resolveScope } from "../scope";
import { option, type ScopeOptions } from "../options";
import { declaredIn } from "../selection";
import { canBeUnmanaged, findUnmanaged, type UnmanagedOptions } from "../unmanaged";
import { RULES } from "./rules";
import type { Suspect } from "./who";

export interface UnmanagedReport extends Pick<Report, "findings" | "notChecked" | "notes"> {
  /** The findings of unmanaged objects, each with its object. */
  suspects: Suspect[];
  searched: Kind[];
}

/** Validates the options and announces the request count before the scan begins. Returns the search. */
export async function prepareUnmanagedSearch(
  session: Session,
  holders: Holder[],
  options: ScopeOptions & { ignore?: string[] },
  progress: Progress | undefined,
): Promise<() => Promise<UnmanagedReport>> {
  const ignore = ignoring(options.ignore);
  const stacks = holders.map(({ stack }) => stack);
  const scope = await resolveScope(
    session,
    { ...options, org: orgOf(session, options, stacks) },
    { wanted: canBeUnmanaged, requests: declaredIn(stacks) },
  );
  return () =>
    reportUnmanaged(session, scope, holders, options.repositories !== undefined, {
      ignore,
      onProgress: progress && inventoryProgress(progress, scope.org),
    });
}

/** The part of a report on objects that no stack declares, or that several do. */
async function reportUnmanaged(
  session: Session,
  scope: Scope,
  holders: Holder[],
  inRepositories: boolean,
  options: UnmanagedOptions,
): Promise<UnmanagedReport> {
  const { unmanaged, contested, ignored, doubts, unreadable, unavailable } = await findUnmanaged(
    session,
    scope,
    holders,
    options,
  );
  // Any object of its kind may belong to a resource whose state is damaged.
  const unknowable = new Set(holders.flatMap(({ stack }) => stack.unreadable.map(({ kind }) => kind)));
  const suspects = unmanaged
    .filter(({ kind }) => !unknowable.has(kind.name))
    .map((item) => ({ finding: unmanagedFinding(item), session, item }));
  return {
    suspects,
    searched: scope.kinds,
    findings: [
      ...contested.flatMap((claims) => contestedFindings(session, claims)),
      ...suspects.map(({ finding }) => finding),
    ],
    notChecked: [
      ...doubts.map(({ stack, resource, reason }) => ({ subject: describeResource(session, stack, resource), reason })),
      ...unreadable.map(({ label, kind, reason }) => ({
        subject: { label: `Unmanaged ${label}`, kind: kind.name },
        reason,
      })),
    ],
    notes: [
      ...(ignored.length > 0 ? [`${option("ignore")} left out ${count(ignored.length, "unmanaged object")}.`] : []),
      ...describeGaps(unavailable).map((gap) => `Nothing to search in ${gap}`),
      ...(inRepositories
        ? []
        : [`Repositories were not searched for unmanaged objects: ${option("repositories")} adds them.`]),
    ],
  };
}

function unmanagedFinding({ label, kind }: Item): Finding {
  return { rule: RULES.unmanaged, subject: { label, kind: kind.name } };
}

function contestedFindings(session: Session, claims: Claim[]): Finding[] {
  const subjects = claims.map(({ stack, resource }) => describeResource(session, stack, resource));
  const names = claims.map(({ stack, resource }) => `${resource.name} of ${stack.name}`);
  // If one stack keeps the name secret, another stack's label would reveal it.
  const maskedIndex = claims.findIndex(({ resource }) => resource.state.options.__masked);
  const subject = subjects[Math.max(0, maskedIndex)];
  if (!subject) return [];
  const details = { claims: subjects.map(({ stack, name, urn }) => ({ stack, name, urn })) };
  return [{ rule: RULES.contested, subject, message: `Declared as ${names.join(" and as ")}.`, details }];
}
