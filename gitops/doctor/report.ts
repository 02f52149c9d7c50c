import { printable } from "../../api/text";
import { section } from "../listing";
import type { Examination } from "./examine";
import type { Need } from "./needs";
import { leastScopes, permissionsFor, scopesFor, type Purpose } from "./permissions";
import type { Verdict } from "./verdicts";

const GERUNDS = { read: "reading", apply: "applying" };

export function exitCodeOf(examinations: Examination[], purposes: Purpose[]): number {
  const lacking = ({ verdicts, inUse }: Examination): boolean =>
    verdicts.some(
      ({ lacks, unavailable }) => purposes.some((each) => lacks[each].length > 0) || (inUse && unavailable),
    );
  const unsure = ({ checks, verdicts, unchecked }: Examination): boolean =>
    unchecked.length > 0 ||
    checks.some(({ verdict }) => verdict === "failed") ||
    verdicts.some(({ failure, untold }) => failure !== undefined || purposes.some((each) => untold.includes(each)));
  return examinations.some(lacking) ? 2 : examinations.some(unsure) ? 1 : 0;
}

export function doctorReport(examination: Examination, purposes: Purpose[]): string {
  const { title, checks, verdicts, unchecked, inUse } = examination;
  const usable = verdicts.filter(({ unavailable }) => !unavailable);
  const needs = verdicts.length > 0 && !inUse ? usable : examination.needs;
  const parts = [
    [printable(title), ...columns(checks.map(({ verdict, topic, text }) => [verdict, topic, text]))].join("\n  "),
    ...leastPermissions(needs),
    ...section(
      "Not available here:",
      byKind(verdicts, ({ unavailable }) => unavailable ?? []),
    ),
    ...(usable.length > 0 ? purposes.flatMap((purpose) => shortfall(usable, purpose)) : []),
    ...(inUse && usable.length < verdicts.length
      ? ["The stack declares what is not available here. `charter drift` names the resources."]
      : []),
    ...section("Could not be checked:", [
      ...byKind(verdicts, ({ failure }) => failure ?? []),
      ...unchecked.map(printable),
    ]),
  ];
  return parts.join("\n\n");
}

function leastPermissions(needs: Need[]): string[] {
  const namesIn = ({ access }: Need): string[] => permissionsFor(access, "apply").map(([name]) => name);
  const names = [...new Set(needs.flatMap(namesIn))].filter((name) => name !== "metadata");
  const rows = names.sort().map((name) => {
    const users = needs.filter((need) => namesIn(need).includes(name));
    const levelTo = (purpose: Purpose): string => {
      const levels = users.flatMap(({ access }) => permissionsFor(access, purpose)).filter(([each]) => each === name);
      return levels.some(([, level]) => level === "write") ? "write" : (levels[0]?.[1] ?? "-");
    };
    return [name, levelTo("read"), levelTo("apply"), kindNames(users)];
  });
  if (needs.some(({ namesRepositories }) => namesRepositories))
    rows.push(["metadata", "read", "read", "finding repositories"]);
  const scopes = (purpose: Purpose): string =>
    leastScopes(needs.flatMap(({ access }) => scopesFor(access, purpose))).join(", ");
  const notes = [
    ["Scopes of a classic token, to apply", scopes("apply")],
    ["Scopes of a classic token, to read", scopes("read") === scopes("apply") ? "" : scopes("read")],
    ["Reading takes a write permission for", kindNames(needs.filter(({ access }) => access.readNeedsWrite))],
    [
      "Only a classic token serves for",
      kindNames(needs.filter(({ access }) => access.scope && !access.permissions.length)),
    ],
    [
      "To tell what the organization's plan lacks from what the credential lacks, add organization_plan: read for",
      kindNames(needs.filter(({ access }) => access.plan ?? access.planIfPrivate)),
    ],
    ["The management password serves for", kindNames(needs.filter(({ access }) => access.credential))],
  ].flatMap(([lead, list]) => (list ? `${lead ?? ""}: ${list}` : []));
  const table = rows.length > 0 ? columns([["Permission", "To read", "To apply", "For"], ...rows]) : [];
  return [...section("The least permissions:", table), ...(notes.length > 0 ? [notes.join("\n")] : [])];
}

function shortfall(verdicts: Verdict[], purpose: Purpose): string[] {
  const lacks = section(
    `For ${GERUNDS[purpose]}, this credential lacks:`,
    byKind(verdicts, (verdict) => verdict.lacks[purpose]),
  );
  if (verdicts.some(({ untold }) => untold.includes(purpose))) {
    const advice = "The server does not list the permissions of this token: compare them with the table.";
    return [...lacks, `Not all that ${GERUNDS[purpose]} needs could be checked. ${advice}`];
  }
  if (lacks.length > 0 || verdicts.some(({ failure }) => failure)) return lacks;
  return [`This credential has all that ${GERUNDS[purpose]} needs.`];
}

/** One line for each text, with the kinds that it holds for. */
function byKind(verdicts: Verdict[], textsOf: (verdict: Verdict) => string | string[]): string[] {
  const texts = [...new Set(verdicts.flatMap(textsOf))].sort();
  return texts.map((text) => {
    const holders = verdicts.filter((verdict) => [textsOf(verdict)].flat().includes(text));
    return printable(`${text} (${kindNames(holders)})`);
  });
}

function kindNames(needs: Need[]): string {
  return [...new Set(needs.map(({ label }) => label))].join(", ");
}

function columns(rows: string[][]): string[] {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) => printable(row.map((cell, column) => cell.padEnd(width(column))).join("  ")).trimEnd());
}
