import { createHash } from "node:crypto";
import { APP, type Context, type Json, type Owner, type Repository, type World } from "../../kit";
import { findUser, fullName, getOwner, slice } from "../../kit";

export interface AuditEvent extends Json {
  "@timestamp": number;
  action: string;
  actor?: string;
  org_id: number;
}

/** In the order in which they were recorded. Names in an event stay as they were at the time. */
export const auditEvents = slice<AuditEvent[]>("auditLog", () => []);

/** For a test that arranges history. `fields` may give an earlier `@timestamp`. */
export function addAuditEvent(world: World, org: Owner, action: string, actor: string, fields: Json = {}): void {
  const events = world.state(auditEvents);
  const isBot = actor.endsWith("[bot]");
  events.push({
    "@timestamp": world.now(),
    _document_id: createHash("sha256").update(String(events.length)).digest("base64url").slice(0, 22),
    action,
    actor,
    actor_id: isBot ? APP.id : findUser(world, actor)?.id,
    actor_is_bot: isBot,
    org: org.login,
    org_id: org.id,
    ...fields,
  });
}

export function aboutRepository(world: World, repo: Repository): Json {
  return { repo: fullName(world, repo), repo_id: repo.id };
}

/** Records what the caller did, in the log of the repository's owner or else of the path's organization. */
export function recordAction(ctx: Context, repo: Repository | undefined, action: string, fields: Json): void {
  const org = ctx.parents.org ?? (repo && getOwner(ctx, repo.orgId));
  if (!org || org.isPersonal) return;
  const source = { user_agent: ctx.header("user-agent"), ...(repo && aboutRepository(ctx, repo)) };
  addAuditEvent(ctx, org, action, ctx.caller.login, { ...source, ...fields });
}
