import type { Item, Scope } from "../../provider/inventory";
import type { Session } from "../../provider/session";
import type { Claim, Holder } from "../claims";
import { ignoring } from "../ignore";
import { describeGaps } from "../listing";
import type { Progress } from "../progress";
import type { Finding, Report } from "../report/model";
import { describeResource } from "../report/subjects";
import { count } from "../report/wording";
import { following, orgOf, resolveScope } from "../scope";
import { option, type ScopeOptions } from "../options";
import { declaredIn } from "../selection";
import { canBeUnmanaged, findUnmanaged, type UnmanagedOptions } from "../unmanaged";
import { RULES } from "./rules";

export type Strays = Pick<Report, "findings" | "notChecked" | "notes">;

/** Checks the options and tells the cost, before the scan begins. */
export async function strayFinder(
  session: Session,
  holders: Holder[],
  options: ScopeOptions & { ignore?: string[] },
  progress: Progress | undefined,
): Promise<() => Promise<Strays>> {
  const ignore = ignoring(options.ignore);
  const stacks = holders.map(({ stack }) => stack);
  const scope = await resolveScope(
    session,
    { ...options, org: orgOf(session, options, stacks) },
    { wanted: canBeUnmanaged, requests: declaredIn(stacks) },
  );
  return () =>
    findStrays(session, scope, holders, options.repositories !== undefined, {
      ignore,
      onProgress: progress && following(progress, scope.org),
    });
}

/** The part of a report on objects that no stack declares, or that several do. */
async function findStrays(
  session: Session,
  scope: Scope,
  holders: Holder[],
  inRepositories: boolean,
  options: UnmanagedOptions,
): Promise<Strays> {
  const { unmanaged, contested, ignored, doubts, unreadable, unavailable } = await findUnmanaged(
    session,
    scope,
    holders,
    options,
  );
  // Any object of its kind may belong to a resource whose state is damaged.
  const unknowable = new Set(holders.flatMap(({ stack }) => stack.unreadable.map(({ kind }) => kind)));
  return {
    findings: [
      ...contested.flatMap((claims) => contest(session, claims)),
      ...unmanaged.filter(({ kind }) => !unknowable.has(kind.name)).map(stray),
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

function stray({ label, kind }: Item): Finding {
  return { rule: RULES.unmanaged, subject: { label, kind: kind.name } };
}

function contest(session: Session, claims: Claim[]): Finding[] {
  const subjects = claims.map(({ stack, resource }) => describeResource(session, stack, resource));
  const names = claims.map(({ stack, resource }) => `${resource.name} of ${stack.name}`);
  // Where one stack keeps the name secret, another's label would give it away.
  const discreet = claims.findIndex(({ resource }) => resource.state.options.__masked);
  const subject = subjects[Math.max(0, discreet)];
  if (!subject) return [];
  const details = { claims: subjects.map(({ stack, name, urn }) => ({ stack, name, urn })) };
  return [{ rule: RULES.contested, subject, message: `Declared as ${names.join(" and as ")}.`, details }];
}
