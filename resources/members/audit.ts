import { CharterError } from "../../api/errors";
import { printable } from "../../api/text";
import type { AuditSource } from "../../provider/audit";
import { AUDIT_LOG_ACCESS, readAuditLog } from "../../provider/audit-log";
import type { Context } from "../../provider/context";
import { orgMembers } from "./org-members";
import { membersOf, whyMembersHidden } from "./roster";

/** A member or an owner of the organization. */
export interface MemberFields {
  name: string;
  role: "owner" | "member";
  /** The time of their last event in the audit log, or `null` if it has none. It keeps 180 days. */
  lastActiveAt: string | null;
}

export const AUDIT_LOG_DAYS = 180;

async function lastActiveAt(login: string, { api, org, serverTime }: Context): Promise<string | null> {
  const since = serverTime - AUDIT_LOG_DAYS * 86_400_000;
  const [event] = await readAuditLog(api, org, { phrase: `actor:${login}`, since, include: "all", limit: 1 });
  return event ? new Date(event["@timestamp"]).toISOString() : null;
}

export const memberSource: AuditSource<MemberFields> = {
  access: orgMembers.access({}),
  notCopied: true,
  async read(view) {
    const context = view.context();
    const [members, hidden] = await Promise.all([membersOf(context), whyMembersHidden(context)]);
    if (hidden) throw new CharterError(hidden);
    // After one refusal, the other members would only be refused too.
    let first: Promise<unknown> | undefined;
    const lookUp = async (login: string): Promise<string | null> => {
      if (first) await first;
      const read = view.attempt(AUDIT_LOG_ACCESS, undefined, (own) => lastActiveAt(login, own));
      first ??= read;
      return read;
    };
    return members.map(({ name, role }) => ({
      org: view.org,
      label: printable(`Member "${name}"`),
      fields: { name, role },
      lookups: { lastActiveAt: () => lookUp(name) },
    }));
  },
};
