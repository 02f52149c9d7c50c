import { withMasking } from "../../api/masking";
import { looksAt } from "../../policy/evaluate";
import type { Policy } from "../../policy/policy";
import { SOURCES } from "../../policy/sources";
import { Session } from "../../provider/session";
import { kindNamed } from "../../resources";
import { auditOrganization } from "../audit/organization";
import type { Order, OrgOrder } from "../clone";
import type { Report, ReportSubject } from "../report/model";
import { listableKinds } from "../scope";
import { selectKinds } from "../selection";
import type { ScopeOptions } from "../options";
import type { Stage } from "./stage";

export type Audit = Pick<Report, "findings" | "notChecked">;

/** Each copied organization, and in its repositories the kinds that the program has there. */
export async function auditCopies(stage: Stage, orders: Map<string, Order>, policy: Policy): Promise<Audit> {
  const copies = [...orders].flatMap(([url, { orgs }]) => orgs.map((org) => ({ url, org })));
  const result: Audit = { findings: [], notChecked: [] };
  for (const { url, org } of copies) {
    const env = { ...stage.servers.get(url)?.env, CHARTER_MANAGE_URL: stage.env.CHARTER_MANAGE_URL };
    const session = new Session({ env, announce: () => undefined });
    const place = (copies.length > 1 ? ` of ${org.name}` : "") + (orders.size > 1 ? ` on ${new URL(url).host}` : "");
    const placed = <Entry extends { subject: ReportSubject }>(entry: Entry): Entry => ({
      ...entry,
      subject: { ...entry.subject, label: entry.subject.label + place },
    });
    for (const flags of scopesOf(org, policy)) {
      // Apart from the plan's secrets, whose masks would make objects look alike. The plan's report masks the result.
      const { findings, notChecked } = await withMasking(() => auditOrganization(session, policy, flags));
      result.findings.push(...findings.map(placed));
      result.notChecked.push(...notChecked.map(placed));
    }
  }
  return result;
}

function scopesOf({ name: org, repositories, kinds = [] }: OrgOrder, policy: Policy): ScopeOptions[] {
  const isJudged = (kind: string): boolean => policy.rules.some((rule) => looksAt(rule, kind));
  const judged = kinds.filter((kind) => kindNamed(kind).list && isJudged(kind));
  const names = repositories.map(({ name }) => name);
  const ofOrg = [
    ...Object.keys(SOURCES),
    ...selectKinds(listableKinds({}), { all: policy.coversAll }).kinds.map(({ name }) => name),
  ].some(isJudged);
  return [...(ofOrg ? [{ org }] : []), ...(judged.length > 0 ? [{ org, repositories: names, kinds: judged }] : [])];
}
