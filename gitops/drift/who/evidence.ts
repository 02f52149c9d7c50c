import { CharterError } from "../../../api/errors";
import { AUDIT_LOG_ACCESS, readAuditLog, type AuditEvent } from "../../../provider/audit-log";
import { explainRefusal, obstacleIn } from "../../../provider/refusal";
import { groupBy, type Author } from "../../report/model";
import type { Case } from "./cases";

const MAX_EVENTS = 2000;
const KEPT_MS = 180 * 24 * 3600 * 1000;

const UNREAD = "the audit log was not read";
const TOO_BUSY = `the audit log has more than ${MAX_EVENTS} such events since the last write`;

/** The events to judge a case by, or why there are none. */
export type Evidence = { source: Author["source"]; byAction: Map<string, AuditEvent[]> } | string;

export interface Search {
  evidenceFor(found: Case): Promise<Evidence>;
  notes: string[];
}

const byAction = (events: AuditEvent[]): Map<string, AuditEvent[]> => groupBy(events, ({ action }) => action);

/** One search for all cases of an organization. It names only actions and a time, and never an object. */
export async function searchLog(cases: [Case, ...Case[]]): Promise<Search> {
  const { api, org, serverTime } = cases[0].context;
  const horizon = serverTime - KEPT_MS;
  const since = cases.reduce((earliest, each) => Math.min(earliest, each.since ?? horizon), serverTime);
  const actions = [...new Set(cases.flatMap(({ questions }) => questions.flatMap((each) => each.actions)))].sort();
  try {
    const events = await readAuditLog(api, org, { actions, since: Math.max(since, horizon), limit: MAX_EVENTS });
    const reach = events.length < MAX_EVENTS ? -Infinity : (events.at(-1)?.["@timestamp"] ?? Infinity);
    const evidence: Evidence = { source: "audit-log", byAction: byAction(events) };
    return {
      evidenceFor: (found) => Promise.resolve((found.since ?? Infinity) < reach ? TOO_BUSY : evidence),
      notes: since < horizon ? [`The audit log of ${org} keeps about six months, so earlier edits are not shown.`] : [],
    };
  } catch (failure) {
    if (!(failure instanceof CharterError)) throw failure;
    const error = await explainRefusal(failure, { api, org, access: AUDIT_LOG_ACCESS });
    const obstacle = obstacleIn(error);
    const note = obstacle
      ? `${org} has no audit log API. ${obstacle}`
      : `The audit log of ${org} cannot be read: ${error.message}`;
    return { evidenceFor: historyOf, notes: [note] };
  }
}

/** A history ends with its object, so it tells only of edits. */
async function historyOf({ trail, context, since, questions }: Case): Promise<Evidence> {
  if (!trail.history || since === undefined || questions.every(({ field }) => field === undefined)) return UNREAD;
  try {
    const { repository } = context.where;
    const events = (await trail.history(context, since)).map((event) => ({ ...event, repo_id: repository?.id }));
    return { source: "history", byAction: byAction(events) };
  } catch (error) {
    if (!(error instanceof CharterError)) throw error;
    return `${UNREAD}, and the object's own history does not help. ${error.message.replace(/\.$/, "")}`;
  }
}
