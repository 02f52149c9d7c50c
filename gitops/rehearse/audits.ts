import { withMasking } from "../../api/masking";
import { looksAt } from "../../policy/evaluate";
import type { Policy } from "../../policy/policy";
import { SOURCES } from "../../policy/sources";
import { Session } from "../../provider/session";
import { kindNamed } from "../../resources";
import { auditOrganization } from "../audit/organization";
import type { CloneScope, OrgCloneScope } from "../clone";
import type { Report, ReportSubject } from "../report/model";
import { listableKinds } from "../scope";
import { selectKinds } from "../selection";
import type { ScopeOptions } from "../options";
import type { Copies } from "./copies";

export type Audit = Pick<Report, "findings" | "notChecked">;

/** Audits each copied organization, and in its repositories the kinds that the program uses there. */
export async function auditCopies(copies: Copies, scopes: Map<string, CloneScope>, given: Policy): Promise<Audit> {
  const policy = forCopies(given);
  const orgCopies = [...scopes].flatMap(([url, { orgs }]) => orgs.map((org) => ({ url, org })));
  const result: Audit = { findings: [], notChecked: [] };
  for (const { url, org } of orgCopies) {
    const env = { ...copies.servers.get(url)?.env, CHARTER_MANAGE_URL: copies.env.CHARTER_MANAGE_URL };
    const session = new Session({ env, announce: () => undefined });
    const place = (orgCopies.length > 1 ? ` of ${org.name}` : "") + (scopes.size > 1 ? ` on ${new URL(url).host}` : "");
    const placed = <Entry extends { subject: ReportSubject }>(entry: Entry): Entry => ({
      ...entry,
      subject: { ...entry.subject, label: entry.subject.label + place },
    });
    for (const flags of auditScopesOf(org, policy)) {
      // Masking the plan's secrets here would make different objects look alike. The plan's report masks the result.
      const { findings, notChecked } = await withMasking(() => auditOrganization(session, policy, flags));
      result.findings.push(...findings.map(placed));
      result.notChecked.push(...notChecked.map(placed));
    }
  }
  return result;
}

/** The plan's own check of the policy covers the sources that a copy lacks. */
function forCopies(policy: Policy): Policy {
  const rules = policy.rules.map((rule) => ({
    ...rule,
    kinds: rule.kinds.filter((kind) => !SOURCES[kind]?.notCopied),
  }));
  return { ...policy, rules };
}

function auditScopesOf({ name: org, repositories, kinds = [] }: OrgCloneScope, policy: Policy): ScopeOptions[] {
  const isJudged = (kind: string): boolean => policy.rules.some((rule) => looksAt(rule, kind));
  const judged = kinds.filter((kind) => kindNamed(kind).list && isJudged(kind));
  const names = repositories.map(({ name }) => name);
  const ofOrg = [
    ...Object.keys(SOURCES),
    ...selectKinds(listableKinds({}), { all: policy.coversAll }).kinds.map(({ name }) => name),
  ].some(isJudged);
  return [...(ofOrg ? [{ org }] : []), ...(judged.length > 0 ? [{ org, repositories: names, kinds: judged }] : [])];
}
