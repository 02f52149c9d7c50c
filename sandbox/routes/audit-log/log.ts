import { z } from "zod";
import { type Context, type Route, findUser, notFound, refuse, route } from "../../kit";
import { NOT_COPIED, isCopy } from "../../model/copy";
import { orgRoleOf } from "../../model/people";
import { DAY_MS, parsePhrase } from "./phrase";
import { auditEvents } from "./store";
import "./recorder";

const SHOWN_DAYS = 90;
const KEPT_DAYS = 180;

const filters = z.object({
  phrase: z.string().default(""),
  include: z.enum(["web", "git", "all"]).default("web"),
  order: z.enum(["asc", "desc"]).default("desc"),
});

function requireReader(ctx: Context): void {
  const { caller, settings } = ctx;
  if (settings.plan !== "enterprise" && settings.edition !== "server") throw notFound();
  if (isCopy(ctx)) throw refuse(403, `${NOT_COPIED}: the audit log was not read.`);
  const isOwner = orgRoleOf(ctx, ctx.org.id, findUser(ctx, caller.login)?.id ?? 0) === "admin";
  if (!isOwner && !caller.outside && caller.sort !== "installation") throw refuse(403, "Must be an organization owner");
}

export const auditLogRoutes: Route[] = [
  route(
    "GET /orgs/{org}/audit-log",
    { permission: "organization_administration", scopes: ["read:audit_log"], bucket: "audit_log" },
    (ctx) => {
      requireReader(ctx);
      const { phrase, include, order } = ctx.filters(filters);
      const { matches, hasDate } = parsePhrase(phrase);
      const oldest = ctx.now() - (hasDate ? KEPT_DAYS : SHOWN_DAYS) * DAY_MS;
      const events = ctx
        .state(auditEvents)
        .filter((event) => event.org_id === ctx.org.id && event["@timestamp"] >= oldest && matches(event))
        .filter(({ action }) => include === "all" || action.startsWith("git.") === (include === "git"))
        .sort((a, b) => a["@timestamp"] - b["@timestamp"]);
      const page = ctx.page(order === "asc" ? events : events.reverse(), { cursor: true });
      return page.map((event) => ({ ...event, created_at: event["@timestamp"] }));
    },
  ),
];
