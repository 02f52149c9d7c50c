import { z } from "zod";
import { type Access, type Context, type Route, found, intake, repositoryPage, route } from "../kit";

export interface Selection {
  repositoryIds: number[];
}

const body = z.object({ selected_repository_ids: z.array(z.int()) });

/** Another server's reply for such a list, as the ids in it. */
export const recordedSelection = z
  .object({ repositories: z.array(z.object({ id: z.number() })) })
  .transform(({ repositories }) => repositories.map(({ id }) => id));

/** The routes of a list of selected repositories. `open` finds it, or throws where it is not in use. */
export function selectionRoutes(parent: `/${string}`, access: Access, open: (ctx: Context) => Selection): Route[] {
  const change =
    (next: (ids: number[], ctx: Context) => number[]) =>
    (ctx: Context): void => {
      const selection = open(ctx);
      selection.repositoryIds = [...new Set(next(selection.repositoryIds, ctx))].sort((a, b) => a - b);
    };
  const named = (ctx: Context): number => found(ctx.orgRepository(ctx.id("repository_id"))).id;
  const replace = change((_, ctx) => ctx.checkRepositoryIds(ctx.body(body).selected_repository_ids));
  const add = change((ids, ctx) => [...ids, named(ctx)]);
  const remove = change((ids, ctx) => {
    const removed = named(ctx);
    return ids.filter((id) => id !== removed);
  });
  const store = (ctx: Context, ids: number[]): void => change(() => ids)(ctx);
  return [
    route(
      `GET ${parent}/repositories`,
      access,
      (ctx) => repositoryPage(ctx, open(ctx).repositoryIds),
      intake(recordedSelection, store, { detail: true }),
    ),
    route(`PUT ${parent}/repositories`, access, replace),
    route(`PUT ${parent}/repositories/{repository_id}`, access, add),
    route(`DELETE ${parent}/repositories/{repository_id}`, access, remove),
  ];
}
