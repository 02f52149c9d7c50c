// Joins findings to the audit log. Of an event, only its actor, time and action go into a report.
import { CharterError } from "../../../api/errors";
import { USER_AGENT } from "../../../api/request";
import type { AuditEvent } from "../../../provider/audit-log";
import { groupBy, type Author, type Finding } from "../../report/model";
import { count } from "../../report/wording";
import { caseOf, type Case, type Suspect } from "./cases";
import { searchLog, type Evidence } from "./evidence";
import type { Question } from "./questions";

export type { Suspect };

const NO_EVENT = "no event fits. The log may lag behind, and does not record every way to make a change";
const OURS = "pulumi-charter made the last such change, in a run that this state does not record";
const UNPLACED = "the object could not be looked up again";

export interface Attribution {
  authors: Map<Finding, Author[]>;
  notes: string[];
}

/** A failure here only adds a note, so that it changes no exit code. */
export async function findAuthors(suspects: Suspect[]): Promise<Attribution> {
  const authors = new Map(suspects.map(({ finding }): [Finding, Author[]] => [finding, []]));
  const reasons: string[] = [];
  const opened = await Promise.all(suspects.map((suspect) => caseOf(suspect).catch(unplaced)));
  const cases = suspects.flatMap(({ finding }, index) => {
    const found = opened[index] ?? UNPLACED;
    if (typeof found !== "string") return [{ ...found, finding }];
    reasons.push(found);
    return [];
  });
  const logs = [...groupBy(cases, ({ context }) => context.api.transport).values()].flatMap((alike) => [
    ...groupBy(alike, ({ context }) => context.org.toLowerCase()).values(),
  ]);
  const searches = logs.map(async ([first, ...rest]) => {
    if (!first) return [];
    const search = await searchLog([first, ...rest]);
    const settle = async (found: Case & { finding: Finding }): Promise<void> => {
      const verdict = judge(found, await search.evidenceFor(found));
      if (typeof verdict === "string") reasons.push(verdict);
      else authors.set(found.finding, verdict);
    };
    await Promise.all([first, ...rest].map(settle));
    return search.notes;
  });
  const notes = new Set((await Promise.all(searches)).flat());
  const unnamed = [...groupBy(reasons.sort(), (reason) => reason)].map(
    ([reason, { length }]) => `Nobody is named for ${count(length, "finding")}, as ${reason}.`,
  );
  return { authors, notes: [...notes, ...unnamed] };
}

function unplaced(error: unknown): string {
  if (!(error instanceof CharterError)) throw error;
  return UNPLACED;
}

/** One author for each account and action, with all that it may explain, the latest first. Or why there is none. */
function judge(found: Case, evidence: Evidence): Author[] | string {
  if (typeof evidence === "string") return evidence;
  const answers = found.questions.map((question) => ({
    question,
    ...candidatesFor(question, found, evidence.byAction),
  }));
  const hits = answers.flatMap(({ question, events }) => {
    const isShared = new Set(events.map(({ actor }) => actor)).size > 1;
    return events.map((event) => ({ event, question, isShared }));
  });
  if (hits.length === 0) return answers.some(({ wasOurs }) => wasOurs) ? OURS : NO_EVENT;
  hits.sort((a, b) => b.event["@timestamp"] - a.event["@timestamp"]);
  const groups = groupBy(hits, ({ event, isShared }) => JSON.stringify([event.actor, event.action, isShared]));
  return [...groups.values()].flatMap((group) =>
    group.slice(0, 1).map(({ event, isShared }) => ({
      actor: event.actor ?? "",
      at: new Date(event["@timestamp"]).toISOString().replace(/\.\d+Z$/, "Z"),
      action: event.action,
      source: evidence.source,
      fields: distinct(group.map(({ question }) => question.field)),
      entries: distinct(group.map(({ question }) => question.entry)),
      ambiguous: isShared || undefined,
    })),
  );
}

function distinct(names: (string | undefined)[]): string[] | undefined {
  const given = names.filter((name) => name !== undefined);
  return given.length > 0 ? [...new Set(given)].sort() : undefined;
}

/** All events that could have done it, or none if one of them names nobody. A write of ours undoes what came before. */
function candidatesFor(
  { actions, fits }: Question,
  { isAbout, since }: Case,
  byAction: Map<string, AuditEvent[]>,
): { events: AuditEvent[]; wasOurs: boolean } {
  const fitting = [...new Set(actions)]
    .flatMap((action) => byAction.get(action) ?? [])
    .filter((event) => event["@timestamp"] > (since ?? 0) && isAbout(event) && fits(event))
    .sort((a, b) => b["@timestamp"] - a["@timestamp"])
    .slice(0, since === undefined ? 1 : Infinity);
  const ours = fitting.findIndex(({ user_agent }) => user_agent === USER_AGENT);
  const events = ours < 0 ? fitting : fitting.slice(0, ours);
  return { events: events.every(({ actor }) => actor) ? events : [], wasOurs: ours === 0 };
}
