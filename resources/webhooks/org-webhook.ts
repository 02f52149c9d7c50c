import { z } from "zod";
import { CharterError } from "../../api/errors";
import { path } from "../../api/path";
import { parseReply } from "../../api/reply";
import type { KindAudit } from "../../provider/audit";
import { defineCollection } from "../../provider/collection";
import { hasUnknown, same, UNKNOWN } from "../../provider/compare";
import type { Context } from "../../provider/context";
import { field, marksOf } from "../../provider/fields";
import { defineKind, type Change, type Failure, type InputsOf, type Observed } from "../../provider/kind";
import { refuseWidening } from "../../provider/widening";

const inputs = {
  url: field(
    z.url({ protocol: /^https?$/, error: "must be an http or https URL" }),
    "Where deliveries go. Adoption matches on it.",
    {
      identity: "renamable",
    },
  ),
  events: field(
    z
      .array(z.string().regex(/^(\*|[a-z][a-z0-9_]*)$/, "must be the name of an event, such as push"))
      .min(1)
      .default(["push"]),
    'The events to deliver; `["*"]` means all.',
    { unordered: true, canonical: (events: string[]) => (events.includes("*") ? ["*"] : events) },
  ),
  contentType: field(z.enum(["json", "form"]).default("form"), "How deliveries are encoded."),
  secret: field(
    z.string().min(1, "must not be empty").optional(),
    "The key that signs deliveries. Removing it from the program clears it.",
    {
      secret: true,
    },
  ),
  insecureSsl: field(z.boolean().default(false), "Skip verification of the receiver's TLS certificate."),
  active: field(z.boolean().default(true), "Whether deliveries are sent."),
  username: field(
    z.string().min(1).optional(),
    "The user for Basic authentication. The API accepts it only on creation.",
  ),
  password: field(
    z.string().min(1).optional(),
    "The password for Basic authentication. The API accepts it only on creation.",
    {
      secret: true,
    },
  ),
};
type Inputs = InputsOf<typeof inputs>;

const facts = { hasSecret: z.boolean().describe("Whether deliveries are signed.") };
type WebhookFacts = z.output<z.ZodObject<typeof facts>>;

const audit: KindAudit<Inputs, WebhookFacts> = {
  facts,
  nameField: "url",
  factsAfter({ inputs: { secret }, previous, isNew }) {
    // A value that is not known yet may turn out to be undefined.
    if (secret !== undefined) return { hasSecret: hasUnknown(secret) ? UNKNOWN : true };
    return isNew || previous?.secret !== undefined ? { hasSecret: false } : {};
  },
};

const hookReply = z.object({
  id: z.coerce.string(),
  events: z.array(z.string()),
  active: z.boolean(),
  config: z.object({
    url: z.string().optional(),
    content_type: z.enum(["json", "form"]).catch("form"),
    insecure_ssl: z.union([z.string(), z.number()]).nullish(),
    secret: z.string().nullish(),
  }),
});
type Hook = z.output<typeof hookReply>;

const pathOf = ({ org }: Context, id?: string): string => path`/orgs/${org}/hooks` + (id ? path`/${id}` : "");

const hooks = defineCollection(hookReply, (context) => ({
  path: pathOf(context),
  keyOf: ({ id }) => id,
  itemPath: (id) => pathOf(context, id),
}));

function observe({ id, events, active, config }: Hook): Observed<Inputs, WebhookFacts> {
  const insecureSsl = String(config.insecure_ssl) === "1";
  const values = { url: config.url, events, active, contentType: config.content_type, insecureSsl };
  return { id, values, facts: { hasSecret: Boolean(config.secret) }, lacksSecret: !config.secret };
}

async function byId(id: string, context: Context): Promise<Hook | undefined> {
  const hook = await hooks(context).find(id);
  const { seenBy } = context.memo;
  if (hook || typeof seenBy !== "string" || seenBy === context.api.credentialType) return hook;
  throw new CharterError(
    `GET ${context.api.settings.baseUrl}${pathOf(context, id)}: 404, but it may only be hidden, as another type of ` +
      `credential (${seenBy}) made it. Run with such a credential or, if it is really gone, use \`pulumi state delete\`.`,
  );
}

/** The server allows several hooks for one URL, as long as their events differ. */
async function byUrl({ url, events }: Inputs, context: Context): Promise<Hook | undefined> {
  const matches = (await hooks(context).all()).filter((hook) => hook.config.url === url);
  const hook = matches.find((match) => same(marksOf(inputs.events), match.events, events));
  if (hook || matches.length < 2) return hook ?? matches[0];
  throw new CharterError(
    `the webhooks ${matches.map(({ id }) => id).join(", ")} all have this URL. Declare the events of one.`,
  );
}

function configOf({ url, contentType, insecureSsl, secret }: Inputs): object {
  return { url, content_type: contentType, insecure_ssl: insecureSsl ? "1" : "0", secret };
}

/** The reply shows whether there is a secret, and nothing of Basic authentication. */
async function believe(hook: Hook, declared: Inputs, context: Context): Promise<void> {
  await hooks(context).record(hook);
  const { values } = observe(hook);
  context.confirm(values);
  const isAsked = (event: string): boolean => declared.events.includes(event) || declared.events.includes("*");
  refuseWidening({
    secret: declared.secret !== undefined && !hook.config.secret && "has no secret, so deliveries are not signed",
    insecureSsl: values.insecureSsl === true && !declared.insecureSsl && "does not check the receiver's certificate",
    events: !hook.events.every(isAsked) && "delivers other events too",
    active: hook.active && !declared.active && "sends deliveries",
  });
}

function refuse({ secret }: Inputs, { changed, edited, live }: Change<Inputs, WebhookFacts>): Failure | undefined {
  const fixed = ["username", "password"].find((name) => edited.has(name));
  if (fixed) {
    return {
      field: fixed,
      reason: "is taken only on creation. Take the webhook out of the program for one `up`, then add it again.",
    };
  }
  const risky = ["events", "active"].find((name) => changed.has(name));
  if (!risky || !live.facts?.hasSecret || secret !== undefined || edited.has("secret")) return undefined;
  return { field: risky, reason: "cannot change without removing the webhook's secret. Give that as secret." };
}

export const orgWebhook = defineKind<typeof inputs, WebhookFacts>({
  name: "OrgWebhook",
  description:
    "A webhook of an organization.\n\nGitHub shows only whether there is a secret, so its removal is drift and a " +
    "change of its value is not detected. A URL that holds a token should be given as a Pulumi secret.",
  scope: "org",
  inputs,
  access: () => ({ permissions: ["organization_hooks"], scope: "admin:org_hook" }),
  // The rest of a URL often holds a token.
  label: ({ url = "" }) => (URL.canParse(url) ? new URL(url).origin : ""),
  audit,
  guard: { fields: ["events", "active", "username", "password"], refuse },

  async find(declared, context) {
    const hook = await (context.id ? byId(context.id, context) : byUrl(declared, context));
    if (!hook) return undefined;
    context.memo.seenBy ??= context.api.credentialType;
    return { ...observe(hook), drifted: declared.secret !== undefined && !hook.config.secret ? ["secret"] : [] };
  },

  list: async (context) => (await hooks(context).all()).map(observe),

  async create(declared, context) {
    const { events, active, username, password } = declared;
    const config = { ...configOf(declared), username, password };
    const hook = parseReply(
      await context.api.post(pathOf(context), { name: "web", config, events, active }),
      hookReply,
    );
    context.id = hook.id;
    context.memo.seenBy = context.api.credentialType;
    await believe(hook, declared, context);
  },

  async update(declared, { changed, edited, live }, context) {
    const { events, active, secret } = declared;
    const hookPath = pathOf(context, live.id);
    // A PATCH of the hook resets all that it leaves out, the secret too. One of its config does not.
    if (changed.has("events") || changed.has("active") || (edited.has("secret") && secret === undefined)) {
      const reply = await context.api.patch(hookPath, { config: configOf(declared), events, active });
      await believe(parseReply(reply, hookReply), declared, context);
    } else if (["url", "contentType", "insecureSsl", "secret"].some((name) => changed.has(name))) {
      const config = parseReply(
        await context.api.patch(`${hookPath}/config`, configOf(declared)),
        hookReply.shape.config,
      );
      await believe({ id: live.id ?? "", events, active, config }, declared, context);
    }
  },

  async remove(_declared, { id = "" }, context) {
    await context.api.delete(pathOf(context, id));
    await hooks(context).forget(id);
  },
});
