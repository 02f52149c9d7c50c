import { Option, type Command } from "commander";
import { POLICY_FILE } from "../../policy/file-name";
import { addSettingsFlags, withFlagNames } from "../flags";
import type { Flags } from "./token-review";

export function addTokenReview(run: Command): void {
  const command = run
    .command("review-token-requests")
    .summary("Approves or denies token requests by the rules of the policy file.")
    .description(
      "Show what the policy file decides for each pending request of a fine-grained token. Only an App can. " +
        "Exits with 1 if a request could not be checked, or a decision was refused.",
    )
    .option("--policy <file>", `the policy file (default: ${POLICY_FILE})`)
    .option("--org <login>", "the organization; by default that of the settings")
    .option("--connection <name>", "a second server or credential in the settings")
    .addOption(new Option("--format <name>", "the form of the output").choices(["text", "json"]).default("text"))
    .option("--yes", "apply the decisions");
  addSettingsFlags(command).action(async (flags: Flags) => {
    // The policy loads every kind, which the other operations do not need.
    const { review } = await import("./token-review.js");
    await withFlagNames(() => review(flags));
  });
}
