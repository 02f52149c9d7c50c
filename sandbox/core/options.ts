import type { Snapshot } from "./state";
import { checkSwitches } from "./switches";

export type Dialect = "github" | "service";
export type Edition = "all" | "cloud" | "subdomain" | "server";
export type Plan = "enterprise" | "team" | "free";

export const EDITIONS: readonly Edition[] = ["all", "cloud", "subdomain", "server"];
export const PLANS: readonly Plan[] = ["enterprise", "team", "free"];

export interface SecondaryLimits {
  concurrency: number;
  /** For one endpoint. A read costs 1 point and a write 5. */
  pointsPerMinute: number;
  writesPerMinute: number;
  writesPerHour: number;
  /** Of the time that `graphqlMsPerRepository` adds. */
  graphqlSecondsPerMinute: number;
}

export interface SandboxOptions {
  /** Default: any free port. The address is always 127.0.0.1. */
  port?: number;
  /** The dialect of headers, media types and fields. Default: `github`. */
  dialect?: Dialect;
  /** Which routes exist. `subdomain`, the cloud on a dedicated subdomain, has those of `cloud`. Default: `all`. */
  edition?: Edition;
  /** What the organizations pay for. Default: `enterprise`. */
  plan?: Plan;
  /** Most writes stamp a secret one second later than the `Date` of their reply. Default: `false`. */
  roundStamps?: boolean;
  /** A repository's default labels arrive only after they have been listed, with the first write. Default: `false`. */
  lateLabels?: boolean;
  /** `false` is the policy that turns deploy keys off: they are listed as disabled, and none can be added. Default: `true`. */
  deployKeys?: boolean;
  /** The names of the switches to turn on. Each gives the other answer where the API's behaviour is not verified. */
  switches?: readonly string[];
  /** `false` answers 404 to GraphQL, as a server that has only REST does. Default: `true` in GitHub's dialect. */
  graphql?: boolean;
  /** A path in front of every API route, such as `/api/v3`. */
  prefix?: string;
  /** Real milliseconds that each request takes. */
  latencyMs?: number;
  /** Sandbox time that a GraphQL request takes for each repository that it reads. It times out at 10 s. Default: 0. */
  graphqlMsPerRepository?: number;
  /** `true` enforces the documented limits; an object changes some of them. */
  secondaryLimits?: boolean | Partial<SecondaryLimits>;
  /** Requests an hour in the `core` bucket, or limits by bucket name. Default: 5,000, and none on `server`. */
  quota?: number | Record<string, number>;
  /** Sandbox time runs this many times faster. Every time in a reply, `retry-after` too, is sandbox time. */
  clockScale?: number;
  /** Default: 3,600. */
  appTokenLifetimeSeconds?: number;
  /** How many repositories to seed besides `web`, `api` and `docs`. */
  repositories?: number;
  /** The logins of accounts that exist outside the organization. */
  users?: string[];
  /** Invitations are accepted at once. Default: `false`. */
  acceptInvitations?: boolean;
  /** State to start from, in place of the seed. */
  snapshot?: Snapshot;
}

type Optional = "quota" | "snapshot";
export interface Settings extends Required<Omit<SandboxOptions, Optional>>, Pick<SandboxOptions, Optional> {
  /** The second origin, which serves only `/storage/`. Set once it listens. */
  storageOrigin?: string;
}

export function resolveOptions(options: SandboxOptions): Settings {
  const dialect = oneOf(["github", "service"], "dialect", options.dialect ?? options.snapshot?.dialect ?? "github");
  return {
    ...options,
    port: atLeast(0, "port", options.port ?? 0),
    dialect,
    graphql: options.graphql ?? options.snapshot?.graphql ?? dialect === "github",
    switches: checkSwitches(options.switches ?? []),
    edition: oneOf(EDITIONS, "edition", options.edition ?? options.snapshot?.edition ?? "all"),
    plan: oneOf(PLANS, "plan", options.plan ?? options.snapshot?.plan ?? "enterprise"),
    deployKeys: options.deployKeys ?? true,
    users: checkLogins(options.users ?? []),
    acceptInvitations: options.acceptInvitations ?? false,
    lateLabels: options.lateLabels ?? false,
    roundStamps: options.roundStamps ?? false,
    prefix: (options.prefix ?? "").replace(/^\/?/, "/").replace(/\/$/, ""),
    latencyMs: atLeast(0, "latencyMs", options.latencyMs ?? 0),
    graphqlMsPerRepository: atLeast(0, "graphqlMsPerRepository", options.graphqlMsPerRepository ?? 0),
    secondaryLimits: options.secondaryLimits ?? false,
    clockScale: atLeast(1, "clockScale", options.clockScale ?? 1),
    appTokenLifetimeSeconds: atLeast(1, "appTokenLifetimeSeconds", options.appTokenLifetimeSeconds ?? 3600),
    repositories: atLeast(0, "repositories", options.repositories ?? 0),
  };
}

/** Whether it acts as the cloud does, on the shared host or on a dedicated subdomain. */
export function isCloud({ edition }: Settings): boolean {
  return edition === "cloud" || edition === "subdomain";
}

function checkLogins(logins: string[]): string[] {
  const given: unknown = logins;
  if (Array.isArray(given) && given.every((each) => typeof each === "string" && /^\w[\w-]*$/.test(each))) return logins;
  throw new Error("The sandbox option users must be a list of logins, such as mona.");
}

function atLeast(least: number, name: string, value: number): number {
  if (Number.isFinite(value) && value >= least) return value;
  throw new Error(`The sandbox option ${name} must be a number of at least ${least}, not ${value}.`);
}

function oneOf<T extends string>(choices: readonly T[], name: string, value: T): T {
  if (choices.includes(value)) return value;
  throw new Error(`The sandbox option ${name} must be one of ${choices.join(", ")}, not "${value}".`);
}
