export type Level = "error" | "warning" | "note";

/** How many objects a policy rule has judged, and how. `failed` includes what repositories only inherit. */
export interface Tally {
  passed: number;
  failed: number;
  excepted: number;
  unchecked: number;
}

/** A repository's result for a rule, by its letter. Of several objects in one repository, the first here counts. */
export const RESULTS = {
  f: "failed",
  i: "inherits a finding",
  u: "not checked",
  e: "excepted",
  p: "passed",
  "-": "does not apply",
} as const;
export type Result = keyof typeof RESULTS;

/** A type of finding: a type of drift, a step of a plan or a policy rule. */
export interface Rule extends Partial<Tally> {
  /** Stable, for programs. */
  id: string;
  /** The heading over its findings. */
  title: string;
  description: string;
  level: Level;
  /** Whether a finding makes the command exit with 2. */
  fails: boolean;
  /** A finding is a fault of the program, so the command exits with 1, as for any other bad input. */
  isBadInput?: boolean;
  /** Marks its findings in text. */
  symbol: "+" | "-" | "~" | "±" | "!" | "?";
  /** Headings and the summary count the entries that its findings list, such as people, in place of the findings. */
  countsEntries?: boolean;
  /** Of a policy rule, such as `high`. The summary counts by it. */
  severity?: string;
  /** Of a policy rule: what to do about a finding. */
  fix?: string;
  /** Of a policy rule, such as `Branches`. */
  area?: string;
  /** The controls of the CIS benchmark that it serves. */
  cis?: readonly string[];
  /** A letter of `RESULTS` for each of the report's `repositories`. Absent if it applies to none. */
  results?: string;
}

/** A place in the data files. */
export interface Source {
  /** From the root of the repository. */
  file: string;
  /** Both count from 1. */
  line: number;
  column: number;
}

/** What a finding is about. */
export interface ReportSubject {
  /** Such as `RepoSecret "TOKEN" in web`. Holds no secret. */
  label: string;
  kind?: string;
  /** The resource's name in the program. */
  name?: string;
  urn?: string;
  stack?: string;
  /** Of a policy's finding: the repository that the object belongs to, or is. */
  repository?: string;
  /** Of a policy's finding: the object's name, as an exception takes it. */
  object?: string;
  /** Where the data files give what the finding is about. */
  source?: Source;
}

/** Indexes into the two sides of a list: `added` into `after`, `removed` into `before`. */
export interface Positions {
  added: number[];
  removed: number[];
}

/** A side that is absent is not set, or cannot be read. Make one with `fieldChange`, which masks. */
export interface FieldChange {
  field: string;
  before?: unknown;
  after?: unknown;
  /** Neither side is shown. */
  secret?: boolean;
  /** `after` is not known until the change is applied. */
  unknown?: boolean;
  /** It undoes an outside edit. */
  reverts?: boolean;
  /** It is a reason for a replacement. */
  replaces?: boolean;
  note?: string;
  /** Of a set, the entries that differ. Other lists are compared as they are spelled, or shown whole if `ordered`. */
  positions?: Positions | "ordered";
  /** The names of the ids on either side. */
  names?: Record<string, string>;
  /** Of a nested field, the places in it that differ. The formats for people show these in place of the two sides. */
  paths?: PathChange[];
  /** Where the data files give the value. */
  source?: Source;
}

export interface PathChange extends Pick<
  FieldChange,
  "before" | "after" | "secret" | "unknown" | "positions" | "source"
> {
  /** Such as `rules.pullRequest.requiredApprovingReviewCount`. */
  path: string;
}

/** Who made a change that a finding reports. */
export interface Author {
  /** A login. A history can give only an id, as in `App 42`. */
  actor: string;
  /** Of the actor's latest such change, in ISO 8601. */
  at: string;
  /** As the audit log names it, such as `repo.update_actions_secret`. */
  action: string;
  source: "audit-log" | "history";
  /** The paths that the change explains. Absent where it made or removed the whole object. */
  fields?: string[];
  /** Of a set, the entries that it explains. */
  entries?: string[];
  /** Someone else's change fits as well, and is listed too. */
  ambiguous?: boolean;
}

export interface Finding {
  rule: Rule;
  subject: ReportSubject;
  /** Whole sentences. Like every text here, it may be untrusted: the formats escape it. */
  message?: string;
  changes?: FieldChange[];
  /** The repositories that have the same finding only because they inherit this object's values. */
  inheritedBy?: string[];
  /** Of an excepted finding. */
  exception?: { reason: string; expires: string };
  /** The latest first. Empty if nobody can be named, and absent if that was not asked. */
  who?: Author[];
  /** More for programs, in the JSON format only. */
  details?: Record<string, unknown>;
}

/** What could not be read or decrypted, and so is not known to be clean. */
export interface NotChecked {
  subject: ReportSubject;
  /** Names or paths. Absent when nothing of it was checked. */
  fields?: string[];
  reason: string;
}

/** What makes a report usable as evidence. */
export interface Provenance {
  /** In ISO 8601, by the server's clock. */
  generatedAt: string;
  /** The base URL of the API. */
  server: string;
  toolVersion: string;
  /** The file with the SHA-256 of its text, or that there is none. Absent where no policy is involved. */
  policy?: string;
}

export interface Report {
  /** `drift`, `plan`, `audit` */
  command: string;
  /** What was checked, such as the names of stacks. */
  targets: string[];
  /** The summary of a report without findings, such as `No drift`. */
  clean: string;
  /** What `before` and `after` mean, such as `declared` and `live`. */
  sides?: [before: string, after: string];
  /** How many resources or objects were checked. */
  checked: number;
  /** Most important first: a format that must leave some out drops the last. */
  findings: Finding[];
  notChecked: NotChecked[];
  notes: string[];
  provenance?: Provenance;
  /** Every policy rule that ran, with its tally. */
  rules?: Rule[];
  /** The repositories that the rules' `results` stand for. */
  repositories?: string[];
  /** Findings that an exception hides. */
  excepted?: Finding[];
}

export type Status = "clean" | "findings" | "incomplete";

export function statusOf({ findings, notChecked }: Report): Status {
  if (findings.some(({ rule }) => rule.fails)) return "findings";
  return notChecked.length > 0 ? "incomplete" : "clean";
}

/** In the order of `rules`, and then by stack and label, so that the same findings always give the same report. */
export function inOrder(findings: Finding[], rules: Rule[]): Finding[] {
  return findings.toSorted((a, b) => rules.indexOf(a.rule) - rules.indexOf(b.rule) || bySubject(a, b));
}

export function bySubject({ subject: a }: Finding | NotChecked, { subject: b }: Finding | NotChecked): number {
  return compare(a.stack, b.stack) || compare(a.label, b.label) || compare(a.urn, b.urn);
}

function compare(a = "", b = ""): number {
  return a < b ? -1 : Number(a > b);
}

/** In the order in which each key first appears. */
export function groupBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key) ?? [];
    group.push(item);
    groups.set(key, group);
  }
  return groups;
}
