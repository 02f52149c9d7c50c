import { z } from "zod";
import { SEVERITIES, type Rule, type Severity } from "./rule";
import type { shippedRules } from "./rules";

/** Files of every earlier version must keep their meaning. An optional key can be added without a new version. */
export const POLICY_VERSION = 2;

const text = z
  .string({ error: ({ input }) => (input == null ? "is required" : "must be text") })
  .regex(/\S/, "must not be empty");
const names = z.array(text).min(1, "must not be empty");
const severity = z.enum(SEVERITIES);
const severityOrOff = z.enum([...SEVERITIES, "off"]);
const DATE = 'must be a date, such as "2030-01-31"';

const ruleSetting = z.preprocess(
  (setting) => (typeof setting === "string" ? { severity: setting } : setting),
  z.strictObject({ severity: severityOrOff.optional(), options: z.record(z.string(), z.unknown()).optional() }),
);

const customRule = z.strictObject({
  id: z.string().regex(/^[a-z][a-z0-9]*([/-][a-z0-9]+)*$/, "must be lower case with hyphens, such as no-test-secrets"),
  title: text.optional(),
  severity,
  area: text.optional(),
  cis: z.array(z.string().regex(/^\d+(\.\d+)+$/, "must be the number of a control, such as 1.1.3")).optional(),
  reason: text,
  fix: text,
  kinds: names,
  options: z.record(z.string(), z.instanceof(z.ZodType, { error: "must be a zod schema" })).optional(),
  applies: z.custom<Rule["applies"]>((applies) => typeof applies === "function", "must be a function").optional(),
  extent: z.custom<Rule["extent"]>((extent) => typeof extent === "function", "must be a function").optional(),
  check: z.custom<Rule["check"]>((check) => typeof check === "function", "must be a function"),
});

/** Refuses an explicit `undefined`, which would silently widen the match. */
const condition = <Schema extends z.ZodType>(schema: Schema): z.ZodExactOptional<Schema> => schema.exactOptional();

const exception = z.strictObject({
  /** The id of the rule. */
  rule: text,
  kind: condition(text),
  /** The object's name, or a webhook's URL. `*` stands for any text, as in `repository` and `org`. */
  name: condition(text),
  repository: condition(text),
  org: condition(text),
  reason: text,
  /** The last day on which it is valid, in UTC. */
  expires: z.iso.date(DATE),
});
export type Exception = z.output<typeof exception>;

export const LEVELS = ["read", "write", "admin"] as const;
const levels = z.record(z.string().regex(/^[a-z_]+$/), z.enum(LEVELS)).optional();
const permissions = z.strictObject({ repository: levels, organization: levels, other: levels });
const days = z.number().positive();

const tokenRule = z
  .strictObject({
    decision: z.enum(["approve", "deny"]),
    /** Sent to the owner of the token. */
    reason: text.max(1024, "must be at most 1,024 characters"),
    /** The owner is one of these. `*` stands for any text, as in the names of repositories. */
    owners: condition(names),
    /** It asks for nothing beyond these. */
    permissionsWithin: condition(permissions),
    /** It asks for one of these, at that level or above. */
    permissionsInclude: condition(permissions),
    /** It reaches no other repository. */
    repositoriesWithin: condition(names),
    /** It reaches one of these. */
    repositoriesInclude: condition(names),
    /** Whether it asks for all repositories, future ones too. */
    allRepositories: condition(z.boolean()),
    /** The token ends within this many days of the request. */
    lifetimeAtMostDays: condition(days),
    /** The token ends later than that, or never. */
    lifetimeOverDays: condition(days),
  })
  .refine(
    ({ decision, reason, ...conditions }) => decision === "deny" || Object.keys(conditions).length > 0,
    "would approve every request. Give it a condition",
  );
export type TokenRule = z.output<typeof tokenRule>;

export const policyFormat = z.strictObject({
  version: z.literal([1, POLICY_VERSION], `must be 1 or ${POLICY_VERSION}`),
  failOn: severity.default("low"),
  rules: z.record(z.string(), ruleSetting).default({}),
  customRules: z.array(customRule).default([]),
  exceptions: z.array(exception).default([]),
  tokenRequests: z.array(tokenRule).default([]),
});

type Setting<Options> = Severity | "off" | { severity?: Severity | "off"; options?: Options };

type ShippedSettings = {
  [Shipped in (typeof shippedRules)[number] as Shipped["id"]]?: Setting<
    z.input<z.ZodObject<NonNullable<Shipped["options"]>>>
  >;
};

/** The default export of a policy file. */
export interface PolicyFile {
  /** `2` covers every kind and rule, like `--all`. `1` covers those of the first release, and those that it names. */
  version: 1 | typeof POLICY_VERSION;
  /** The lowest severity that fails a command; by default `low`. */
  failOn?: Severity;
  /** Severities and options, by the id of the rule. */
  rules?: ShippedSettings & Record<string, Setting<object> | undefined>;
  customRules?: readonly Rule[];
  exceptions?: readonly Exception[];
  /** The first that matches a request decides it. */
  tokenRequests?: readonly TokenRule[];
}

export function definePolicy(policy: PolicyFile): PolicyFile {
  return policy;
}
