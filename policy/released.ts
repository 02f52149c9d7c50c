/** The rules of the first release. A later rule runs only where it is asked for. Never add to this list. */
export const RELEASED_RULES: ReadonlySet<string> = new Set([
  "actions-not-pinned",
  "advisory-open",
  "all-actions-allowed",
  "configuration-unenforced",
  "dependency-alerts-off",
  "fork-workflows-can-write",
  "fork-workflows-get-secrets",
  "fork-workflows-unapproved",
  "license-ending",
  "license-nearly-full",
  "push-protection-off",
  "repository-runners-allowed",
  "repository-without-configuration",
  "retention-too-long",
  "runner-group-open-to-public",
  "runner-group-unrestricted",
  "secret-too-old",
  "secret-visible-to-all",
  "variable-holds-credential",
  "webhook-without-secret",
  "webhook-without-tls",
  "workflow-token-writable",
  "workflows-approve-pull-requests",
]);

/** What the first release's rules could check besides kinds. A later kind of the same name is a different thing. */
export const RELEASED_SOURCES: ReadonlySet<string> = new Set(["Advisory", "License", "Repository"]);
