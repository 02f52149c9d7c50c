import { z } from "zod";
import { credentialSign } from "../../provider/credential-like";
import { DAY, defineRule } from "../rule";

export const secretRules = [
  defineRule({
    id: "secret-visible-to-all",
    title: "Secret visible to all repositories",
    severity: "high",
    area: "Secrets",
    reason: "Whoever can push to any repository, public or new ones too, can read the secret through a workflow.",
    fix: 'Set `visibility: "selected"` and name the repositories that need it.',
    kinds: ["OrgSecret"],
    check: (secret, { known }) => known(secret.visibility) === "all",
  }),
  defineRule({
    id: "secret-too-old",
    title: "Secret not rotated",
    severity: "low",
    area: "Secrets",
    reason: "A secret that leaked unnoticed stays useful until it is replaced.",
    fix: "Issue a new credential, write it to the secret and revoke the old one. Delete a secret that nothing uses.",
    kinds: ["OrgSecret", "RepoSecret", "EnvironmentSecret"],
    options: { maxAgeDays: z.int().positive().default(365).describe("The most days since the secret last changed.") },
    check(secret, { now, options: { maxAgeDays }, known }) {
      const changed = known(Date.parse(secret.updatedAt ?? "") || undefined);
      const days = Math.floor((now - changed) / DAY);
      return days > maxAgeDays && `It last changed ${days} days ago, and the limit is ${maxAgeDays}.`;
    },
  }),
  defineRule({
    id: "variable-holds-credential",
    title: "Variable that looks like a credential",
    severity: "high",
    area: "Secrets",
    reason: "Variables are shown in plain text to collaborators, and are not masked in the logs of workflows.",
    fix: "Revoke the credential, store its replacement in a secret, and delete the variable.",
    kinds: ["OrgVariable", "RepoVariable", "EnvironmentVariable"],
    check(variable, { known }) {
      const sign = credentialSign(known(variable.value), variable.name);
      return sign && `Suspect, as ${sign}.`;
    },
  }),
];
