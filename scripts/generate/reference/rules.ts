import { shippedRules, type Rule } from "../../../policy";
import { RELEASED_RULES } from "../../../policy/released";
import { AREAS } from "../../../policy/rule";
import { OFF_AT_FIRST } from "../../../policy/rules";
import { fieldsOf } from "../../../provider/kind";
import { code, inputItem } from "./members";

const RULES: Rule[] = shippedRules;

/** Where the rules check less than the control asks for. */
const LIMITS: Partial<Record<string, string>> = {
  "1.1.6": "Not whether the sensitive files have owners",
  "1.1.8": "Only merged branches, not inactive ones",
  "1.1.9": "That some check is required, not which",
  "1.1.18": "That scanning is on, not that a merge waits for it",
  "1.3.1": "Only by the audit log",
  "1.4.3": "A list of sensitive permissions, not what each App needs",
  "2.1.10": "Only the webhooks of the organization and its repositories",
  "2.4.2": "Only actions, not other dependencies of a build",
  "4.3.4": "Only the webhooks of the organization and its repositories",
};

const link = (id: string): string => `[${code(id)}](#${id})`;

function section({ id, severity, kinds, cis, reason, fix, options = {} }: Rule): string[] {
  const facts = [
    `Severity: ${severity}.`,
    `Checks ${kinds.map(code).join(", ")}.`,
    cis && `CIS ${cis.join(", ")}.`,
    OFF_AT_FIRST.has(id) && "**Off** until it is named.",
    RELEASED_RULES.has(id) && "In the default scope.",
  ];
  const inputs = fieldsOf(options)
    .map((field) => inputItem(field))
    .join("\n");
  return [`### ${id}`, facts.filter(Boolean).join(" "), reason, `To fix it: ${fix}`, inputs];
}

function benchmark(): string[] {
  const controls = [...new Set(RULES.flatMap(({ cis = [] }) => cis))].sort((a, b) =>
    a.localeCompare(b, "en", { numeric: true }),
  );
  const rows = controls.map((control) => {
    const ids = RULES.filter(({ cis }) => cis?.includes(control)).map(
      ({ id }) => link(id) + (OFF_AT_FIRST.has(id) ? " (off)" : ""),
    );
    return `| ${control} | ${ids.join(", ")} | ${LIMITS[control] ?? ""} |`;
  });
  return [
    "## The CIS benchmark",
    `The rules serve ${controls.length} of the 120 controls of the CIS GitHub Benchmark 1.2.0, and no others. Most of the ` +
      "rest are about processes, builds and artifacts. The numbers follow prowler's transcription of the benchmark: the " +
      "benchmark itself was not read. A language model mapped the rules to the controls, and CIS has not reviewed that. " +
      "A clean audit is evidence for an assessor, and no proof of compliance.",
    ["| Control | Rules | Limit |", "| --- | --- | --- |", ...rows].join("\n"),
  ];
}

export function rulesPage(): string {
  return [
    "# Rules",
    "A [policy file](../policy.md) sets their severities and options. A rule outside the " +
      "[default scope](../adopting.md#the-default-scope) runs with `--all` or `version: 2`, and any rule runs when it is " +
      "named in `--rules` or in the file's `rules`.",
    ...AREAS.flatMap((area) => [`## ${area}`, ...RULES.filter((rule) => rule.area === area).flatMap(section)]),
    ...benchmark(),
  ]
    .filter(Boolean)
    .join("\n\n");
}
