// Written by `npm run generate` from what the areas' files export. Do not edit it.

/** By area, loads what a clone must read. */
export const cloneReadsByArea = {
  access: async () => (await import("../access/clone.js")).cloneReads,
  advisories: async () => (await import("../advisories/clone.js")).cloneReads,
  "code-security": async () => (await import("../code-security/clone.js")).cloneReads,
  contents: async () => (await import("../contents/clone.js")).cloneReads,
  environments: async () => (await import("../environments/clone.js")).cloneReads,
  instance: async () => (await import("../instance/clone.js")).cloneReads,
  members: async () => (await import("../members/clone.js")).cloneReads,
  properties: async () => (await import("../properties/clone.js")).cloneReads,
  protection: async () => (await import("../protection/clone.js")).cloneReads,
  roles: async () => (await import("../roles/clone.js")).cloneReads,
  rulesets: async () => (await import("../rulesets/clone.js")).cloneReads,
  runners: async () => (await import("../runners/clone.js")).cloneReads,
  secrets: async () => (await import("../secrets/clone.js")).cloneReads,
  teams: async () => (await import("../teams/clone.js")).cloneReads,
};
