import { z } from "zod";
import { AUDIT_LOG_ACCESS, readAuditLog, type AuditEvent } from "../../../provider/audit-log";
import { defineDataSource, record } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { instant } from "../../activity/data/instant";
import { count, directionField, flag, oneOrMany, text } from "../../records";

const MAX_PHRASE = 1000;

const auditEvent = record(
  "AuditEvent",
  { action: text, createdAt: text },
  {
    id: text,
    actor: text.describe("The login at the time. Absent for what GitHub did by itself."),
    actorId: count,
    actorIsBot: flag,
    operationType: text,
    repository: text.describe("As `owner/name`, at the time."),
    repositoryId: count,
    team: text.describe("As `organization/slug`, at the time."),
    user: text.describe("The person whom the action concerns."),
    environment: text,
    name: text.describe("Of the secret, variable, ruleset or protected branch."),
    hookId: count,
    rulesetId: count,
    permission: text,
    visibility: text,
  },
);

const textOf = (value: unknown): string | undefined => text.safeParse(value).data;
const numberOf = (value: unknown): number | undefined => count.safeParse(value).data;

function nameIn({ action, key, name, ruleset_name }: AuditEvent): unknown {
  if (/_(secret|variable)$/.test(action)) return key;
  return action.startsWith("protected_branch.") ? name : ruleset_name;
}

function summarize(event: AuditEvent): z.output<typeof auditEvent> {
  return {
    action: event.action,
    createdAt: new Date(event["@timestamp"]).toISOString(),
    id: textOf(event._document_id),
    actor: textOf(event.actor),
    actorId: numberOf(event.actor_id),
    actorIsBot: flag.safeParse(event.actor_is_bot).data,
    operationType: textOf(event.operation_type),
    repository: textOf(event.repo),
    repositoryId: numberOf(event.repo_id),
    team: textOf(event.team),
    user: textOf(event.user),
    environment: textOf(event.environment_name),
    name: textOf(nameIn(event)),
    hookId: numberOf(event.hook_id),
    rulesetId: numberOf(event.ruleset_id),
    permission: textOf(event.permission),
    visibility: textOf(event.visibility),
  };
}

const action = z.string().regex(/^\w+(\.\w+)*$/, "must be an action such as team.create, or a category such as team");

export const listAuditEvents = defineDataSource({
  name: "listAuditEvents",
  description:
    "The events in an organization's audit log, the newest first.\n\n" +
    "It gives who did what, when, and to which object. The rest of an event is left out, as it can hold old and new " +
    "values, a webhook's URL, an IP address or a token's hash. A user's token must be an owner's.",
  scope: "org",
  args: {
    action: field(
      oneOrMany(action, "must be an action such as team.create, a category such as team, or a list of them").optional(),
      "Only these actions, such as `team.create`, or categories, such as `team`.",
    ),
    actor: field(
      z
        .string()
        .regex(/^\w[\w-]{0,99}(\[bot\])?$/, "must be a login")
        .optional(),
      "Only what this account did.",
    ),
    since: field(
      instant.optional(),
      "Only events from this time on. By default three months, of about six that are kept.",
    ),
    phrase: field(
      z.string().max(MAX_PHRASE).optional(),
      "More qualifiers in the log's own search syntax, such as `repo:acme/web -action:hook`.",
    ),
    include: field(
      z.enum(["web", "git", "all"]).optional(),
      "Whether to list Git events. By default `web`, which has none.",
    ),
    direction: directionField,
  },
  access: AUDIT_LOG_ACCESS,
  paged: true,
  result: z.array(auditEvent),
  async run({ action: actions = [], actor, since, phrase, include, direction, limit }, { api, org }) {
    const events = await readAuditLog(api, org, {
      actions: [actions].flat(),
      since: since === undefined ? undefined : Date.parse(since),
      phrase: [actor && `actor:${actor}`, phrase].filter(Boolean).join(" "),
      include,
      order: direction,
      limit,
    });
    return events.map(summarize);
  },
});
