import { type Context, DERIVED, type PageOptions, type Repository, type Route, found, route } from "../../kit";
import { guarded, hasEnvironments, isPrivateOnFree } from "../plans";
import { grantRoutes } from "./grants";
import { secretRoutes } from "./secrets";
import { COLLECTIONS, type Collection, type Entry, entriesOf, findEntry, formatEntry, sortedEntries } from "./store";
import { variableRoutes } from "./variables";
import { entriesIntake } from "./intakes";

const PAGES: Record<Collection["noun"], PageOptions> = { secrets: {}, variables: { size: 10, max: 30 } };

function commonRoutes(of: Collection): Route[] {
  return [
    route(
      `GET ${of.path}`,
      of.access,
      (ctx) => ctx.counted(of.noun, sortedEntries(ctx, of), (entry) => formatEntry(ctx, of, entry), PAGES[of.noun]),
      entriesIntake(of),
    ),
    route(`GET ${of.entryPath}`, of.access, (ctx) => formatEntry(ctx, of, found(findEntry(ctx, of))), DERIVED),
    route(`DELETE ${of.entryPath}`, of.access, (ctx) => {
      Reflect.deleteProperty(entriesOf(ctx, of), found(findEntry(ctx, of)).name);
    }),
  ];
}

function reaches({ visibility, repositoryIds = [] }: Entry, repo: Repository): boolean {
  if (visibility === "selected") return repositoryIds.includes(repo.id);
  return visibility === "all" || repo.visibility !== "public";
}

/** What a repository gets from its organization. */
function inheritedRoute(of: Collection): Route {
  return route(`GET /repos/{owner}/{repo}/${of.family}/organization-${of.noun}`, of.access, (ctx) => {
    const offered = isPrivateOnFree(ctx) ? [] : sortedEntries(ctx, { ...of, level: "org" });
    const shared = offered.filter((entry) => reaches(entry, ctx.repo));
    return ctx.counted(of.noun, shared, (entry) => formatEntry(ctx, of, entry), PAGES[of.noun]);
  });
}

export const secretAndVariableRoutes: Route[] = COLLECTIONS.flatMap((of) => {
  const routes = [...commonRoutes(of), ...(of.noun === "secrets" ? secretRoutes(of) : variableRoutes(of))];
  if (of.level === "environment") return guarded(hasEnvironments, routes);
  if (of.level === "org") return [...routes, ...grantRoutes(of)];
  return of.family === "actions" || of.family === "agents" ? [...routes, inheritedRoute(of)] : routes;
});

/** The secret that the path names. */
export function storedSecret(ctx: Context): Entry | undefined {
  const of = COLLECTIONS.find(({ noun, entryPath }) => noun === "secrets" && entryPath === ctx.visit.match.pattern);
  return of && findEntry(ctx, of);
}
