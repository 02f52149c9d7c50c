import { z } from "zod";
import { ANYONE, type Context, DERIVED, type Route, intake, notFound, refuse, route } from "../../kit";
import { NOT_COPIED } from "../../model/copy";
import { type Details, detailsOf, editDetails, hasAlerts } from "./settings";

const R = "/repos/{owner}/{repo}";
const administering = { permission: "administration" };
const topics = z.object({
  names: z
    .array(
      z
        .string()
        .toLowerCase()
        .regex(/^[a-z\d][a-z\d-]{0,49}$/),
    )
    .max(20),
});

/** An archived repository reads as if both features were off. */
function dependabotOf(ctx: Context): Details {
  const details = detailsOf(ctx, ctx.repo);
  if (details.unread) throw refuse(403, `${NOT_COPIED}: the settings of repositories were left out.`);
  return ctx.repo.archived ? {} : { ...details, alerts: hasAlerts(ctx, ctx.repo) };
}

function turnUpdates(ctx: Context, isOn: boolean): void {
  if (!dependabotOf(ctx).alerts)
    throw refuse(422, "Vulnerability alerts must be enabled to configure automated security fixes.");
  editDetails(ctx, ctx.repo).securityUpdates = isOn;
}

export const featureRoutes: Route[] = [
  route(
    `GET ${R}/topics`,
    { takes: ANYONE, permission: "metadata" },
    (ctx) => ({ names: ctx.repo.settings?.topics ?? [] }),
    DERIVED,
  ),
  route(`PUT ${R}/topics`, administering, (ctx) => {
    const names = [...new Set(ctx.body(topics).names)].sort();
    ctx.repo.settings = { ...ctx.repo.settings, topics: names };
    return { names };
  }),

  route(
    `GET ${R}/vulnerability-alerts`,
    administering,
    (ctx) => {
      if (!dependabotOf(ctx).alerts) throw refuse(404, "Vulnerability alerts are disabled.");
    },
    intake(z.unknown(), (ctx) => void (editDetails(ctx, ctx.repo).alerts = true), { detail: true }),
  ),
  route(`PUT ${R}/vulnerability-alerts`, administering, (ctx) => void (editDetails(ctx, ctx.repo).alerts = true)),
  route(
    `DELETE ${R}/vulnerability-alerts`,
    administering,
    (ctx) => void Object.assign(editDetails(ctx, ctx.repo), { alerts: false, securityUpdates: false }),
  ),

  route(
    `GET ${R}/automated-security-fixes`,
    administering,
    (ctx) => {
      const { alerts, securityUpdates = false } = dependabotOf(ctx);
      if (!alerts) throw notFound();
      return { enabled: securityUpdates, paused: false };
    },
    intake(
      z.object({ enabled: z.boolean() }),
      (ctx, { enabled }) => void (editDetails(ctx, ctx.repo).securityUpdates = enabled),
      { detail: true },
    ),
  ),
  route(`PUT ${R}/automated-security-fixes`, administering, (ctx) => turnUpdates(ctx, true)),
  route(`DELETE ${R}/automated-security-fixes`, administering, (ctx) => turnUpdates(ctx, false)),
];
