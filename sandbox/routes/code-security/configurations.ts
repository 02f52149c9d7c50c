import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { type Context, DERIVED, type Route, invalid, isCloud, refuse, reply, route, sameName } from "../../kit";
import { reapply } from "./attachments";
import {
  type SecuritySettings,
  defaultSettings,
  hasField,
  merge,
  settingsBody,
  updateDefaults,
} from "./security-settings";
import {
  type Configuration,
  LEVELS,
  codeSecurity,
  configurationOf,
  formatConfiguration,
  missingProduct,
  ownerId,
  visibleConfigurations,
} from "./security-store";
import { configurationsIntake, defaultsIntake } from "./intakes";

const VISIBILITIES = ["public", "private_and_internal"] as const;
const listFilters = z.object({ target_type: z.enum(["global", "all"]).default("all") });
const defaultsBody = z.object({ default_for_new_repos: z.enum(["all", "none", ...VISIBILITIES]) });

function forEnterprise(ctx: Context): boolean {
  return ctx.parents.enterprise !== undefined;
}

function ownConfiguration(ctx: Context): Configuration {
  const configuration = configurationOf(ctx);
  if (configuration.ownerId !== ownerId(ctx))
    throw refuse(403, `This ${configuration.target_type} configuration cannot be changed here.`);
  return configuration;
}

function requestedSettings(ctx: Context, own?: Configuration): SecuritySettings {
  const body = ctx.body(settingsBody);
  for (const field of Object.keys(body)) {
    const product = missingProduct(ctx, field);
    if (product) throw invalid(field, "This security product is not installed.");
    if (!hasField(ctx, field, forEnterprise(ctx))) throw invalid(field, `"${field}" is not a permitted key.`);
    if (own && ctx.state(codeSecurity).lockedFields.includes(field)) throw invalid(field, "This setting is locked.");
  }
  if (body.enforcement === "enterprise_enforced" && !forEnterprise(ctx))
    throw invalid("enforcement", "Only an enterprise can set enterprise_enforced.");
  const others = visibleConfigurations(ctx).filter((other) => other !== own && other.ownerId === ownerId(ctx));
  if (others.some((other) => sameName(other.settings.name ?? "", body.name ?? "")))
    throw invalid("name", "Name has already been taken", "already_exists");
  return body;
}

function create(ctx: Context): unknown {
  const body = requestedSettings(ctx);
  // Only GitHub's cloud does without a description.
  const isLenient = isCloud(ctx.settings) && ctx.settings.dialect === "github";
  for (const field of isLenient ? ["name"] : ["name", "description"])
    if (!(field in body)) throw invalid(field, `"${field}" wasn't supplied.`, "missing_field");
  const configuration: Configuration = {
    id: ctx.nextId(),
    target_type: forEnterprise(ctx) ? "enterprise" : "organization",
    ownerId: ownerId(ctx),
    settings: merge(defaultSettings(forEnterprise(ctx)), body),
    ...ctx.stamps(),
  };
  ctx.state(codeSecurity).configurations.push(configuration);
  return reply(201, formatConfiguration(ctx, configuration));
}

function update(ctx: Context): unknown {
  const configuration = ownConfiguration(ctx);
  const changes = { ...updateDefaults(forEnterprise(ctx)), ...requestedSettings(ctx, configuration) };
  const settings = merge(configuration.settings, changes);
  if (isDeepStrictEqual(settings, configuration.settings))
    return forEnterprise(ctx) ? formatConfiguration(ctx, configuration) : undefined;
  Object.assign(configuration, { settings, updated_at: ctx.timestamp() });
  reapply(ctx, configuration);
  return formatConfiguration(ctx, configuration);
}

function remove(ctx: Context): void {
  const { id } = ownConfiguration(ctx);
  const data = ctx.state(codeSecurity);
  const attached = Object.entries(data.attachments).filter(([, { configurationId }]) => configurationId === id);
  if (attached.some(([, { status }]) => status === "attaching"))
    throw refuse(409, "Another enablement event is in progress.");
  data.attachments = Object.fromEntries(
    Object.entries(data.attachments).filter(([, each]) => each.configurationId !== id),
  );
  data.configurations = data.configurations.filter((other) => other.id !== id);
  for (const defaults of Object.values(data.defaults))
    for (const visibility of VISIBILITIES) if (defaults[visibility] === id) defaults[visibility] = undefined;
}

function listDefaults(ctx: Context): unknown {
  const defaults = ctx.state(codeSecurity).defaults[ownerId(ctx)] ?? {};
  return visibleConfigurations(ctx).flatMap((configuration) => {
    const held = VISIBILITIES.filter((visibility) => defaults[visibility] === configuration.id);
    if (held.length === 0) return [];
    const default_for_new_repos = held.length === 2 ? "all" : held[0];
    return { default_for_new_repos, configuration: formatConfiguration(ctx, configuration) };
  });
}

/** Each visibility has one default, so this takes it from any other configuration. */
function setDefault(ctx: Context): unknown {
  const configuration = configurationOf(ctx);
  const { default_for_new_repos } = ctx.body(defaultsBody);
  const defaults = (ctx.state(codeSecurity).defaults[ownerId(ctx)] ??= {});
  for (const visibility of VISIBILITIES) {
    if (["all", visibility].includes(default_for_new_repos)) defaults[visibility] = configuration.id;
    else if (defaults[visibility] === configuration.id) defaults[visibility] = undefined;
  }
  return { default_for_new_repos, configuration: formatConfiguration(ctx, configuration) };
}

export const configurationRoutes: Route[] = LEVELS.flatMap(({ base, read, write }) => [
  route(
    `GET ${base}`,
    read,
    (ctx) => {
      const { target_type } = ctx.filters(listFilters);
      const listed = visibleConfigurations(ctx).filter((each) => ["all", each.target_type].includes(target_type));
      return ctx.page(listed, { cursor: true }).map((each) => formatConfiguration(ctx, each));
    },
    configurationsIntake,
  ),
  route(`POST ${base}`, write, create),
  route(`GET ${base}/defaults`, read, listDefaults, defaultsIntake),
  route(`GET ${base}/{configuration_id}`, read, (ctx) => formatConfiguration(ctx, configurationOf(ctx)), DERIVED),
  route(`PATCH ${base}/{configuration_id}`, write, update),
  route(`DELETE ${base}/{configuration_id}`, write, remove),
  route(`PUT ${base}/{configuration_id}/defaults`, write, setDefault),
]);
