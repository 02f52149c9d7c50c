import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import {
  type Access,
  type Context,
  type IntakeOptions,
  type Json,
  type Route,
  intake,
  reply,
  route,
  slice,
} from "../../kit";
import { enterprisePolicy, overreach, settingQuirks, within } from "./policy";

export type Level = "org" | "repo";

export const ACTIONS = { org: "/orgs/{org}/actions", repo: "/repos/{owner}/{repo}/actions" } as const;
export const ADMINISTRATION = {
  org: { permission: "organization_administration" },
  repo: { permission: "administration" },
};

/** A document that has only GET and PUT. */
export interface Setting {
  /** Below `actions/`. */
  path: string;
  body: z.ZodType<Json>;
  defaults: Json;
  /** A repository has its organization's values until it sets its own, and cannot set looser ones. */
  inherits?: boolean;
  /** What limits a repository, if not its organization's values. */
  limits?(ctx: Context): Json;
  /** A PUT resets what it leaves out. */
  replaces?: boolean;
  /** The status of a PUT, if not 204. */
  status?: number;
  /** The status for a value that a higher level forbids, if not 409. */
  refusal?: number;
  access?: Access;
  /** What a GET needs, where it differs. */
  readAccess?: Access;
  /** Throws where the setting cannot be used. A PUT passes its body. */
  check?(ctx: Context, body?: Json): void;
  format?(ctx: Context, values: Json): Json;
  intake?: IntakeOptions;
}

/** What was set, by path and then by the id of the organization or repository. */
export const settings = slice<Record<string, Record<number, Json>>>("actions settings", () => ({}));

/** The values that hold for the organization in the path. */
export function orgValues(ctx: Context, { path, defaults }: Setting): Json {
  return within({ ...defaults, ...ctx.state(settings)[path]?.[ctx.org.id] }, ctx.state(enterprisePolicy));
}

/** The loosest values that the repository in the path, or else the organization, may have. */
function limitsOf(ctx: Context, setting: Setting): Json {
  if (!ctx.parents.repo || !setting.inherits) return ctx.state(enterprisePolicy);
  return setting.limits?.(ctx) ?? orgValues(ctx, setting);
}

/** The values that hold for the repository in the path, or else for the organization. */
export function valuesOf(ctx: Context, setting: Setting): Json {
  const { repo } = ctx.parents;
  if (!repo) return orgValues(ctx, setting);
  const own = ctx.state(settings)[setting.path]?.[repo.id];
  if (!setting.inherits) return { ...setting.defaults, ...own };
  const limits = limitsOf(ctx, setting);
  const values = within({ ...orgValues(ctx, setting), ...own }, limits);
  return ctx.state(settingQuirks).readsOwnValue ? { ...values, ...own } : values;
}

/** What the repository in the path reads when it has no values of its own. Nothing if the organization's are unread. */
function inheritedValues(ctx: Context, setting: Setting): Json {
  const ofOrg = ctx.parents.repo && setting.inherits ? ctx.state(settings)[setting.path]?.[ctx.org.id] : undefined;
  return ofOrg ? { ...ofOrg, enabled: limitsOf(ctx, setting).enabled } : {};
}

/** A repository keeps only the values that differ from its organization's, so that it goes on following the rest. */
function storeRecorded(ctx: Context, setting: Setting, { maximum_allowed_days: maximumDays, ...values }: Json): void {
  const { repo } = ctx.parents;
  const inherited = within(inheritedValues(ctx, setting), { days: maximumDays });
  const isOwn = ([name, value]: [string, unknown]): boolean =>
    value !== null && !name.endsWith("_url") && !isDeepStrictEqual(value, inherited[name]);
  const stored = (ctx.state(settings)[setting.path] ??= {});
  stored[(repo ?? ctx.org).id] = Object.fromEntries(Object.entries(values).filter(isOwn));
  if (repo && setting.inherits && !isDeepStrictEqual(within(values, limitsOf(ctx, setting)), values)) {
    ctx.state(settingQuirks).readsOwnValue = true;
  }
  // This is the only limit of an enterprise that an organization can read.
  if (maximumDays && !repo) ctx.state(enterprisePolicy).days = maximumDays;
}

// A setting that was never set can come as an empty reply.
const recorded = z.looseObject({}).nullish();

export function settingRoutes(level: Level, setting: Setting, prefix: `/${string}` = ACTIONS[level]): Route[] {
  const access = { ...ADMINISTRATION[level], ...setting.access };
  return [
    route(
      `GET ${prefix}/${setting.path}`,
      { ...access, ...setting.readAccess },
      (ctx) => {
        setting.check?.(ctx);
        const values = valuesOf(ctx, setting);
        return setting.format?.(ctx, values) ?? values;
      },
      intake(recorded, (ctx, values) => storeRecorded(ctx, setting, values ?? {}), setting.intake),
    ),
    route(`PUT ${prefix}/${setting.path}`, access, (ctx) => {
      const body = ctx.body(setting.body);
      setting.check?.(ctx, body);
      const refusal = overreach(ctx, body, limitsOf(ctx, setting), setting.refusal);
      if (refusal) throw refusal;
      const stored = (ctx.state(settings)[setting.path] ??= {});
      const { id } = ctx.parents.repo ?? ctx.org;
      stored[id] = { ...(setting.replaces ? setting.defaults : stored[id]), ...body };
      return setting.status ? reply(setting.status, {}) : undefined;
    }),
  ];
}

export function atBothLevels(setting: Setting): Route[] {
  return [...settingRoutes("org", setting), ...settingRoutes("repo", setting)];
}
