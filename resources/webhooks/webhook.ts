import { z } from "zod";
import { CharterError } from "../../api/errors";
import { path } from "../../api/path";
import { parseReply } from "../../api/reply";
import type { Access } from "../../provider/access";
import type { KindAudit } from "../../provider/audit";
import { defineCollection } from "../../provider/collection";
import { hasUnknown, same, UNKNOWN } from "../../provider/compare";
import type { Context } from "../../provider/context";
import { field, marksOf } from "../../provider/fields";
import { kindOver, type Change, type Failure, type InputsOf, type Kind, type Observed } from "../../provider/kind";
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
};

const basicAuthentication = {
  username: field(
    z.string().min(1).optional(),
    "The user for Basic authentication. The API accepts it only on creation.",
  ),
  password: field(
    z.string().min(1).optional(),
    "The password for Basic authentication. The API accepts it only on creation.",
    {
      secret: true,
      forwarded: true,
    },
  ),
};
type Inputs = InputsOf<typeof inputs & typeof basicAuthentication>;

/** What differs between the webhooks of an organization and those of a repository. */
interface Owner {
  name: string;
  scope: "org" | "repository";
  /** Ends the sentence "A webhook of …". */
  noun: string;
  inputs: z.ZodRawShape;
  access: Access;
  /** The hooks that an OAuth app made and all others are hidden from each other's makers. */
  hidesByCredential: boolean;
  path(context: Context): string;
}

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

const pathOf = (owner: Owner, context: Context, id?: string): string =>
  `${owner.path(context)}/hooks${id ? path`/${id}` : ""}`;

const hooks = defineCollection(hookReply, (context, owner: Owner) => ({
  path: pathOf(owner, context),
  keyOf: ({ id }) => id,
  itemPath: (id) => pathOf(owner, context, id),
}));

function observe({ id, events, active, config }: Hook): Observed<Inputs, WebhookFacts> {
  const insecureSsl = String(config.insecure_ssl) === "1";
  const values = { url: config.url, events, active, contentType: config.content_type, insecureSsl };
  return { id, values, facts: { hasSecret: Boolean(config.secret) }, lacksSecret: !config.secret };
}

async function byId(owner: Owner, id: string, context: Context): Promise<Hook | undefined> {
  const hook = await hooks(context, owner).find(id);
  const { seenBy } = context.memo;
  if (hook || typeof seenBy !== "string" || seenBy === context.api.credentialType) return hook;
  throw new CharterError(
    `GET ${context.api.settings.baseUrl}${pathOf(owner, context, id)}: 404, but it may only be hidden, as another type of ` +
      `credential (${seenBy}) made it. Run with such a credential or, if it is really gone, use \`pulumi state delete\`.`,
  );
}

/** The server allows several hooks for one URL, as long as their events differ. */
async function byUrl(owner: Owner, { url, events }: Inputs, context: Context): Promise<Hook | undefined> {
  const matches = (await hooks(context, owner).all()).filter((hook) => hook.config.url === url);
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
async function believe(owner: Owner, hook: Hook, declared: Inputs, context: Context): Promise<void> {
  await hooks(context, owner).record(hook);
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

function webhookKind(owner: Owner): Kind<Inputs, WebhookFacts> {
  return kindOver<Inputs, WebhookFacts>(owner.inputs, {
    name: owner.name,
    description:
      `A webhook of ${owner.noun}.\n\nGitHub shows only whether there is a secret, so its removal is drift and a ` +
      "change of its value is not detected. A URL that holds a token should be given as a Pulumi secret.",
    scope: owner.scope,
    access: () => owner.access,
    // The rest of a URL often holds a token.
    label: ({ url = "" }) => (URL.canParse(url) ? new URL(url).origin : ""),
    audit,
    guard: { fields: ["events", "active", "username", "password"], refuse },

    async find(declared, context) {
      const hook = await (context.id ? byId(owner, context.id, context) : byUrl(owner, declared, context));
      if (!hook) return undefined;
      if (owner.hidesByCredential) context.memo.seenBy ??= context.api.credentialType;
      return { ...observe(hook), drifted: declared.secret !== undefined && !hook.config.secret ? ["secret"] : [] };
    },

    list: async (context) => (await hooks(context, owner).all()).map(observe),

    async create(declared, context) {
      const { events, active, username, password } = declared;
      const config = { ...configOf(declared), username, password };
      const hook = parseReply(
        await context.api.post(pathOf(owner, context), { name: "web", config, events, active }),
        hookReply,
      );
      context.id = hook.id;
      if (owner.hidesByCredential) context.memo.seenBy = context.api.credentialType;
      await believe(owner, hook, declared, context);
    },

    async update(declared, { changed, edited, live }, context) {
      const { events, active, secret } = declared;
      const hookPath = pathOf(owner, context, live.id);
      // A PATCH of the hook resets all that it leaves out, the secret too. One of its config does not.
      if (changed.has("events") || changed.has("active") || (edited.has("secret") && secret === undefined)) {
        const reply = await context.api.patch(hookPath, { config: configOf(declared), events, active });
        await believe(owner, parseReply(reply, hookReply), declared, context);
      } else if (["url", "contentType", "insecureSsl", "secret"].some((name) => changed.has(name))) {
        const config = parseReply(
          await context.api.patch(`${hookPath}/config`, configOf(declared)),
          hookReply.shape.config,
        );
        await believe(owner, { id: live.id ?? "", events, active, config }, declared, context);
      }
    },

    async remove(_declared, { id = "" }, context) {
      await context.api.delete(pathOf(owner, context, id));
      await hooks(context, owner).forget(id);
    },
  });
}

export const orgWebhook = webhookKind({
  name: "OrgWebhook",
  scope: "org",
  noun: "an organization",
  inputs: { ...inputs, ...basicAuthentication },
  access: { permissions: ["organization_hooks"], scope: "admin:org_hook" },
  hidesByCredential: true,
  path: ({ org }) => path`/orgs/${org}`,
});

export const repoWebhook = webhookKind({
  name: "RepoWebhook",
  scope: "repository",
  noun: "a repository",
  inputs,
  access: { permissions: ["repository_hooks"], scope: "repo" },
  hidesByCredential: false,
  path: ({ repository }) => repository.path,
});
