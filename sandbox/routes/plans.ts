import { type Context, type Repository, type Route, notFound, refuse, slice } from "../kit";

/** Throws the refusal for what the plan does not cover. */
type Guard = (ctx: Context) => void;

/** The same routes, behind a guard that reads meet too. */
export function guarded(guard: Guard, routes: Route[]): Route[] {
  return routes.map((route) => ({
    ...route,
    handler(ctx) {
      guard(ctx);
      return route.handler(ctx);
    },
  }));
}

/** On Free, such a repository has no environments and no protection, and gets nothing from its organization. */
export function isPrivateOnFree({ settings, repo }: Context): boolean {
  return settings.plan === "free" && repo.visibility !== "public";
}

export const hasHostedRunners: Guard = ({ settings }) => {
  if (settings.plan === "free") throw refuse(404, "GitHub hosted runners are not supported for this organization");
};

export const hasEnvironments: Guard = (ctx) => {
  if (isPrivateOnFree(ctx)) throw notFound();
};

export const UPGRADE = "Upgrade to GitHub Pro or make this repository public to enable this feature.";

export function lacksProtection({ settings }: Context, repo: Repository): boolean {
  return settings.plan === "free" && repo.visibility !== "public";
}

export const hasProtection: Guard = (ctx) => {
  if (lacksProtection(ctx, ctx.repo)) throw refuse(403, UPGRADE);
};

/** Turn it off for an enterprise whose people have accounts of their own, as in most. */
export const identityProvider = slice("identityProvider", () => ({ managesUsers: true }));

export const hasExternalGroups: Guard = (ctx) => {
  if (ctx.settings.plan !== "enterprise" || !ctx.state(identityProvider).managesUsers)
    throw refuse(400, "This organization is not part of externally managed enterprise.");
};
