import { z } from "zod";
import { type Context, type Route, found, refuse, repositoryPage, route } from "../../kit";
import { type Collection, type Entry, findEntry } from "./store";
import { grantsIntake } from "./intakes";

const selection = z.object({ selected_repository_ids: z.array(z.int()) });

/** The routes for the repositories that may use an organization's secret or variable. */
export function grantRoutes(of: Collection): Route[] {
  const path = `${of.entryPath}/repositories` as const;

  function selected(ctx: Context): Entry {
    const entry = found(findEntry(ctx, of));
    if (entry.visibility !== "selected") throw refuse(409, "The visibility is not set to selected.");
    return entry;
  }

  function regrant(ctx: Context, change: (ids: number[]) => number[]): void {
    const entry = selected(ctx);
    entry.repositoryIds = [...new Set(change(entry.repositoryIds ?? []))];
    entry.updated_at = of.noun === "secrets" ? ctx.roundedStamp(entry.updated_at) : ctx.timestamp();
  }

  const repositoryId = (ctx: Context): number => found(ctx.orgRepository(ctx.id("repository_id"))).id;

  return [
    route(
      `GET ${path}`,
      of.access,
      (ctx) => {
        // Only variables refuse this read under another visibility.
        const entry = of.noun === "variables" ? selected(ctx) : found(findEntry(ctx, of));
        return repositoryPage(
          ctx,
          [...(entry.repositoryIds ?? [])].sort((a, b) => a - b),
        );
      },
      grantsIntake(of),
    ),
    route(`PUT ${path}`, of.access, (ctx) =>
      regrant(ctx, () => ctx.checkRepositoryIds(ctx.body(selection).selected_repository_ids)),
    ),
    route(`PUT ${path}/{repository_id}`, of.access, (ctx) => regrant(ctx, (ids) => [...ids, repositoryId(ctx)])),
    route(`DELETE ${path}/{repository_id}`, of.access, (ctx) => {
      const removed = repositoryId(ctx);
      regrant(ctx, (ids) => ids.filter((id) => id !== removed));
    }),
  ];
}
