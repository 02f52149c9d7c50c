import { z } from "zod";
import { hasStatus } from "../../api/errors";
import { parseReply } from "../../api/reply";
import type { Method } from "../../api/request";
import type { KindAudit } from "../../provider/audit";
import { defineCollection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import { noteCreated } from "../../provider/created";
import { field, type Props } from "../../provider/fields";
import { defineKind, type Failure, type InputsOf, type Observed } from "../../provider/kind";
import { refuseWidening } from "../../provider/widening";
import {
  accessFor,
  configurationReferent,
  configurationReply,
  configurations,
  configurationsPath,
  enterpriseField,
  isOwn,
  oneOwner,
  whenFree,
  type Configuration,
  type Owner,
} from "./configurations";
import { isHeld, membersOf } from "./coverage";
import { ORG_ONLY, SETTING_NAMES, securityFields } from "./security-fields";
import {
  bodyOf,
  contradictedProducts,
  declaredOf,
  declaresProducts,
  fragileSettings,
  productsIn,
  settingsIn,
  settingsToPatch,
  withoutEmptyOptions,
} from "./security-settings";

const newRepositories = z.enum(["all", "none", "private_and_internal", "public"]);

const inputs = {
  name: field(z.string().regex(/\S/, "must not be empty").max(255), "Its name. Adoption matches on it.", {
    identity: "renamable",
  }),
  ...securityFields,
  defaultForNewRepos: field(
    newRepositories.optional(),
    "Which new repositories get it, in place of any other default. Removing it from the program resets it to `none`.",
  ),
  enterprise: enterpriseField,
};
type Inputs = InputsOf<typeof inputs>;

interface ConfigurationFacts {
  targetType?: string;
}

const audit: KindAudit<Inputs, ConfigurationFacts> = {
  facts: {
    targetType: z.string().optional().describe("`organization`, `enterprise`, or `global` for a built-in one."),
    inUse: z.boolean().describe("It has a repository or is a default. In a plan, every one counts as in use."),
  },
  lookups: {
    async inUse({ id, values }, context) {
      const members = await membersOf({}, Number(id), context);
      return values.defaultForNewRepos !== "none" || members.some(isHeld);
    },
  },
  factsAfter: () => ({ inUse: true }),
};

const defaultReply = z.object({ default_for_new_repos: newRepositories, configuration: z.object({ id: z.number() }) });

/** A configuration that is no default has no entry. */
const defaults = defineCollection(defaultReply, (context, owner: Owner) => ({
  path: `${configurationsPath(owner, context)}/defaults`,
  keyOf: ({ configuration }) => String(configuration.id),
}));

async function defaultOf({ id }: Configuration, owner: Owner, context: Context): Promise<Inputs["defaultForNewRepos"]> {
  return (await defaults(context, owner).find(String(id)))?.default_for_new_repos ?? "none";
}

async function setDefault(declared: Inputs, context: Context): Promise<void> {
  const body = { default_for_new_repos: declared.defaultForNewRepos ?? "none" };
  const reply = await context.api.put(`${configurationsPath(declared, context, context.id)}/defaults`, body);
  const told = { ...body, ...parseReply(reply, defaultReply.pick({ default_for_new_repos: true }).partial()) };
  await defaults(context, declared).record({ ...told, configuration: { id: Number(context.id) } });
  context.confirm({ defaultForNewRepos: told.default_for_new_repos });
}

function believe(configuration: Configuration, sent: Props, declared: Inputs, context: Context): void {
  const settings = settingsIn(configuration);
  // No reply has the paid products, but their summary can show that one is not as declared.
  for (const name of contradictedProducts(declared, settings)) {
    context.confirm({ [name]: declared[name] === "enabled" ? "disabled" : "enabled" });
  }
  if (declaresProducts(declared)) delete settings.advancedSecurity;
  context.confirm({ name: configuration.name, ...settings });
  const isLoose = settings.enforcement === "unenforced" && (sent.enforcement ?? "unenforced") !== "unenforced";
  refuseWidening({ enforcement: isLoose && "lets repositories change these settings" });
}

async function send(method: Method, body: Props, declared: Inputs, context: Context): Promise<void> {
  const path = configurationsPath(declared, context, context.id);
  try {
    const reply = await whenFree(context, () => context.api.request(method, path, body));
    // An empty 204 says that nothing changed: either all was as asked already, or the request was ignored.
    const configuration =
      reply.status === 204 ? await context.api.get(path, configurationReply) : parseReply(reply, configurationReply);
    context.id = String(configuration.id);
    await configurations(context, declared).record(configuration);
    believe(configuration, body, declared, context);
  } catch (error) {
    if (!hasStatus(error, 400, 422) || /already|locked/i.test(error.reason)) throw error;
    const products = productsIn(body, error.reason).join(", ");
    if (!products) throw error;
    throw error.withHint(
      `The request sets ${products}: if the server lacks that, leave its fields out of the program.`,
    );
  }
}

function observe(
  configuration: Configuration,
  owner: Owner,
  values: Partial<Inputs>,
): Observed<Inputs, ConfigurationFacts> {
  const { id, name, target_type: targetType } = configuration;
  const builtIn = !isOwn(owner, configuration);
  return { id: String(id), values: { name, ...values, enterprise: owner.enterprise }, facts: { targetType }, builtIn };
}

function fitsOwner(declared: Inputs): Failure | false | undefined {
  if (declared.enterprise === undefined) {
    const reason = 'can be "enterprise_enforced" only with enterprise';
    return declared.enforcement === "enterprise_enforced" && { field: "enforcement", reason };
  }
  const [misplaced] = declaredOf(ORG_ONLY, declared);
  return misplaced && { field: misplaced, reason: "exists only for an organization, not with enterprise" };
}

export const codeSecurityConfiguration = defineKind<typeof inputs, ConfigurationFacts>({
  name: "CodeSecurityConfiguration",
  description:
    "A named set of code security settings of an organization or an enterprise.\n\nA field that is not declared is " +
    "neither sent nor compared, so leave out those of a product that the server lacks. `CodeSecurityAttachment` " +
    "applies it to repositories. Deleting it leaves their settings as they are.",
  scope: "owner",
  inputs,
  idOutput: "configurationId",
  constraints: [oneOwner, fitsOwner],
  access: accessFor,
  audit,
  label: ({ name = "" }) => name,

  async find(declared, context) {
    const known = configurations(context, declared);
    const configuration = context.id
      ? await known.find(context.id)
      : (await known.all()).find((each) => each.name === declared.name && isOwn(declared, each));
    if (!configuration) return undefined;
    const settings = settingsIn(configuration);
    // The paid products never drift, but an adoption must not take them for set when they plainly are not.
    const drifted = context.id ? [] : contradictedProducts(declared, settings);
    if (declaresProducts(declared)) delete settings.advancedSecurity;
    const defaultForNewRepos = declared.defaultForNewRepos && (await defaultOf(configuration, declared, context));
    return { ...observe(configuration, declared, { ...settings, defaultForNewRepos }), drifted };
  },

  async list(context, owner) {
    const describe = async (configuration: Configuration): Promise<Observed<Inputs, ConfigurationFacts>> => {
      const settings = withoutEmptyOptions(settingsIn(configuration));
      if (owner.enterprise) for (const name of ORG_ONLY) settings[name] = undefined;
      const defaultForNewRepos = await defaultOf(configuration, owner, context);
      return observe(configuration, owner, { ...settings, defaultForNewRepos });
    };
    return Promise.all((await configurations(context, owner).all()).map(describe));
  },

  async create(declared, context) {
    // GitHub Enterprise Server requires a description.
    const settings = bodyOf(["description", ...declaredOf(SETTING_NAMES, declared)], declared);
    await send("POST", { name: declared.name, ...settings }, declared, context);
    await noteCreated(context, configurationReferent, String(context.id));
    if ((declared.defaultForNewRepos ?? "none") !== "none") await setDefault(declared, context);
  },

  async update(declared, { changed, live }, context) {
    if ([...changed].some((name) => name !== "defaultForNewRepos")) {
      for (const name of fragileSettings(declared)) {
        if (live.values[name] !== "enabled" || declared[name] || changed.has(name)) continue;
        context.announce(`warning: any change may turn off ${name}, which is on but not declared. Declare it.`);
      }
      const settings = bodyOf(settingsToPatch(changed, declared), declared);
      await send("PATCH", { ...(changed.has("name") && { name: declared.name }), ...settings }, declared, context);
    }
    if (changed.has("defaultForNewRepos")) await setDefault(declared, context);
  },

  async remove(declared, { id = "" }, context) {
    await whenFree(context, () => context.api.delete(configurationsPath(declared, context, id)));
    await configurations(context, declared).forget(id);
  },
});
