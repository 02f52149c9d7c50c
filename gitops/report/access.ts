// The report of an access review. It holds entries in place of findings, so JSON and CSV have their own fields.
import { knownSecrets } from "../../api/masking";
import type { AccessEntry, AccessReview } from "../../resources/access-review";
import { csvTable } from "./csv";
import type { Provenance, Status } from "./model";
import { count } from "./wording";

/** docs/access.md describes it. Add optional keys freely; any other change takes a new `version`. */
export interface AccessReport extends Omit<Provenance, "policy">, AccessReview {
  version: 1;
  command: "access";
  /** The organization. */
  targets: string[];
  status: Exclude<Status, "findings">;
  /** The repositories that were reviewed. */
  repositories: string[];
  /** The file that SARIF results point to. */
  file?: string;
}

interface Circumstances {
  org: string;
  repositories: string[];
  provenance: Provenance;
  file: string;
  secrets: string[];
}

/** In the order in which they are written, and by which entries are sorted. */
const FIELDS = [
  ...(["repository", "person", "group", "standing", "role", "way", "highestRole"] as const),
  ...(["team", "through", "orgRole", "pending", "unsure"] as const),
];

function inFixedOrder<Entry extends Partial<AccessEntry>>(entries: Entry[]): Entry[] {
  return entries
    .map((entry) => ({
      entry,
      key: FIELDS.map((field) => entry[field])
        .join("\0")
        .toLowerCase(),
    }))
    .sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key)))
    .map(({ entry }) => Object.fromEntries(FIELDS.map((field) => [field, entry[field]])) as Entry);
}

/** The form in which a review leaves the library: sorted, masked, and exactly what its JSON text parses to. */
export function publishAccess(review: AccessReview, about: Circumstances): AccessReport {
  const { user, roles, access, teamMembers, notChecked, notes } = review;
  const folded = new Set(teamMembers.map(({ team }) => team)).size;
  const report: AccessReport = {
    version: 1,
    command: "access",
    targets: [about.org],
    ...about.provenance,
    status: notChecked.length > 0 ? "incomplete" : "clean",
    user,
    repositories: about.repositories,
    roles,
    access: inFixedOrder(access),
    teamMembers: inFixedOrder(teamMembers),
    notChecked: notChecked.toSorted((a, b) => (a.label < b.label ? -1 : 1)),
    notes: [
      ...notes,
      ...(folded > 0
        ? [`For length, the people of ${count(folded, "team")} are listed once, and not for each repository.`]
        : []),
      "Apps and deploy keys are not covered.",
    ],
    file: about.file,
  };
  const known = knownSecrets().add(about.secrets);
  const masked = JSON.stringify(report, (_, value: unknown) => (typeof value === "string" ? known.mask(value) : value));
  return JSON.parse(masked) as AccessReport;
}

export function isAccessReport(report: unknown): report is AccessReport {
  const { version, command, access } = Object(report) as Record<string, unknown>;
  return version === 1 && command === "access" && Array.isArray(access);
}

const COLUMNS = ["record", ...FIELDS, "message", "organization", "generatedAt", "server", "toolVersion"];

export function renderAccessCsv(report: AccessReport): string {
  const { targets, generatedAt, server, toolVersion, status, repositories, user } = report;
  const rowsOf = (record: string, entries: Partial<AccessEntry>[]): object[] =>
    entries.map((entry) => ({ record, ...entry, pending: entry.pending && "true" }));
  const rows = [
    ...rowsOf("access", report.access),
    ...rowsOf("team member", report.teamMembers),
    ...report.notChecked.map(({ label, repository, reason }) => ({
      record: "not checked",
      repository,
      message: `${label}: ${reason}`,
    })),
    ...report.notes.map((message) => ({ record: "note", message })),
    { record: "summary", person: user, message: `Status: ${status}. Repositories: ${repositories.length}.` },
  ];
  const origin = { organization: targets.join(", "), generatedAt, server, toolVersion };
  return csvTable(
    COLUMNS,
    rows.map((row) => ({ ...origin, ...row })),
  );
}
