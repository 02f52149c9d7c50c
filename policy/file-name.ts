export const POLICY_FILE = "charter.policy.ts";
