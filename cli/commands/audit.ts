import { Option, type Command } from "commander";
import { CharterError } from "../../api/errors";
import { loadPolicy, POLICY_FILE } from "../../policy/load";
import type { Policy } from "../../policy/policy";
import { SEVERITIES, type Severity } from "../../policy/rule";
import { noSuch } from "../../policy/suggest";
import { audit } from "../../gitops/audit";
import { withProgress } from "../progress";
import { addFormatOption, deliver, type FormatOptions } from "../../gitops/report";
import { addScopeFlags, type ScopeFlags } from "../scope-flags";
import { addSettingsFlags, sessionFor, type SettingsFlags } from "../../gitops/stacks/session";

interface AuditFlags extends ScopeFlags, SettingsFlags, FormatOptions {
  policy?: string;
  rules?: string;
  failOn?: Severity;
}

function narrowed(policy: Policy, { rules, failOn = policy.failOn }: AuditFlags): Policy {
  if (rules === undefined) return { ...policy, failOn };
  const ids = rules.split(",").map((id) => id.trim());
  const known = [...policy.rules.map(({ id }) => id), ...policy.off];
  for (const id of ids) {
    if (!known.includes(id)) throw new CharterError(`--rules: ${noSuch("rule", id, known)}`);
    if (policy.off.includes(id)) throw new CharterError(`--rules: the policy turns ${id} off.`);
  }
  return { ...policy, failOn, rules: policy.rules.filter(({ id }) => ids.includes(id)) };
}

async function run(flags: AuditFlags): Promise<void> {
  const policy = narrowed(await loadPolicy(flags.policy, flags.cwd), flags);
  const report = await withProgress(async (progress) => {
    const session = await sessionFor(flags, { org: flags.org === undefined }, { announce: progress.announce });
    return audit(session, policy, flags, progress);
  });
  deliver(report, { ...flags, policy: policy.source });
}

export function configure(command: Command): void {
  command
    .description(
      "Run the policy rules on the live organization. It needs no stack, and only reads. " +
        "Exits with 2 on findings, and with 1 if there are none but something could not be checked.",
    )
    .option("--policy <file>", `the policy file (default: ${POLICY_FILE}, if there is one)`)
    .option("--rules <a,b>", "only these rules, by id")
    .addOption(new Option("--fail-on <severity>", "the lowest severity that fails").choices(SEVERITIES));
  addFormatOption(addSettingsFlags(addScopeFlags(command))).action(run);
}
