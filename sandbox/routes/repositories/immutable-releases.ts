import { z } from "zod";
import { type Context, type Route, defineSwitch, intake, notFound, route, slice } from "../../kit";

const POLICY = "/orgs/{org}/settings/immutable-releases";
const SETTING = "/repos/{owner}/{repo}/immutable-releases";
const ofOrg = { permission: "organization_administration", only: "cloud" } as const;
const ofRepository = { permission: "administration", only: "cloud" } as const;

const offIsMissing = defineSwitch("mutableReleases404", "A repository without immutable releases answers 404.");

const policy = z.object({ enforced_repositories: z.enum(["all", "none"]) });

/** The ids of the organizations and of the repositories that have turned it on. */
const immutable = slice<Record<"orgs" | "repositories", number[]>>("immutableReleases", () => ({
  orgs: [],
  repositories: [],
}));

function turn(ctx: Context, level: "orgs" | "repositories", isOn: boolean): void {
  const { id } = level === "orgs" ? ctx.org : ctx.repo;
  const others = ctx.state(immutable)[level].filter((each) => each !== id);
  ctx.state(immutable)[level] = isOn ? [...others, id] : others;
}

const isEnforced = (ctx: Context): boolean => ctx.state(immutable).orgs.includes(ctx.org.id);
const notCopied = intake(z.unknown(), () => undefined, { whyUnread: "no kind manages it." });

export const immutableReleaseRoutes: Route[] = [
  route(`GET ${POLICY}`, ofOrg, (ctx) => ({ enforced_repositories: isEnforced(ctx) ? "all" : "none" }), notCopied),
  route(`PUT ${POLICY}`, ofOrg, (ctx) => turn(ctx, "orgs", ctx.body(policy).enforced_repositories === "all")),

  route(
    `GET ${SETTING}`,
    ofRepository,
    (ctx) => {
      const enabled = isEnforced(ctx) || ctx.state(immutable).repositories.includes(ctx.repo.id);
      if (!enabled && ctx.isOn(offIsMissing)) throw notFound();
      return { enabled, enforced_by_owner: isEnforced(ctx) };
    },
    notCopied,
  ),
  route(`PUT ${SETTING}`, ofRepository, (ctx) => turn(ctx, "repositories", true)),
  route(`DELETE ${SETTING}`, ofRepository, (ctx) => turn(ctx, "repositories", false)),
];
