import { z } from "zod";
import type { Client } from "../api/client";
import { path } from "../api/path";
import type { Access } from "./access";

export const AUDIT_LOG_ACCESS: Access = {
  permissions: ["organization_administration"],
  scope: "read:audit_log",
  edition: "enterprise",
  plan: "enterprise",
};

/** Each action adds fields of its own. Those can hold a webhook's URL or a token's hash, so never pass an event on whole. */
const eventReply = z.looseObject({ "@timestamp": z.number(), action: z.string(), actor: z.string().nullish() });
export type AuditEvent = z.output<typeof eventReply>;

export interface AuditQuery {
  /** Actions such as `team.create`, or categories such as `team`. An event must have one of them. */
  actions?: string[];
  /** In epoch milliseconds. Without it, the server looks back three months. */
  since?: number;
  /** More qualifiers, as the server takes them. */
  phrase?: string;
  include?: "web" | "git" | "all";
  order?: "asc" | "desc";
  limit?: number;
}

/** The newest first, unless `order` says otherwise. */
export function readAuditLog(api: Client, org: string, query: AuditQuery): Promise<AuditEvent[]> {
  const { actions = [], since, phrase, include, order, limit } = query;
  const qualifiers = [
    since !== undefined && `created:>=${new Date(since).toISOString().replace(/\.\d+Z$/, "+00:00")}`,
    ...actions.map((action) => `action:${action}`),
    phrase,
  ];
  const search = qualifiers.filter(Boolean).join(" ") || undefined;
  return api.list(path`/orgs/${org}/audit-log`, eventReply, { query: { phrase: search, include, order }, limit });
}
