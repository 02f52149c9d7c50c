import type { SandboxOptions } from "../../sandbox";

/** Each plan and edition that someone can have. The default sandbox has all that any of them has. */
export const SETUPS = {
  free: { edition: "cloud", plan: "free", roundStamps: true },
  team: { edition: "cloud", plan: "team", roundStamps: true },
  enterprise: { edition: "cloud", plan: "enterprise", roundStamps: true },
  subdomain: { edition: "subdomain", roundStamps: true },
  server: { edition: "server" },
} satisfies Record<string, SandboxOptions>;

export type Setup = keyof typeof SETUPS;
export const SETUP_NAMES = Object.keys(SETUPS) as Setup[];

/** Where something does not exist, and what the failure says there. */
export type Unavailable = Partial<Record<Setup, RegExp>>;

export const CLOUD_ONLY: Unavailable = { server: /This edition of the server lacks the operation/ };
