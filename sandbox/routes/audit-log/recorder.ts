import { onWrite } from "../../core/writes";
import type { Context, Repository } from "../../kit";
import { WATCHES } from "./actions";
import { recordAction } from "./store";
import type { Watch } from "./watch";

/** Compares the watched objects before and after the handler, and records an event for each difference. */
export function watchWrite(ctx: Context, watch: Watch, repo: Repository | undefined): void {
  const before = new Map(watch.objects(ctx, repo).map((object) => [object.key, structuredClone(object)]));
  ctx.afterwards.push(() => {
    const after = new Map(watch.objects(ctx, repo).map((object) => [object.key, object]));
    for (const [key, { about }] of new Map([...before, ...after])) {
      for (const event of watch.events(before.get(key)?.state, after.get(key)?.state, ctx)) {
        const { action, ...fields } = typeof event === "string" ? { action: event } : event;
        // `*.` stands for the level of the route.
        recordAction(ctx, repo, action.replace("*", repo ? "repo" : "org"), structuredClone({ ...about, ...fields }));
      }
    }
  });
}

const byRoute = new Map<string, Watch[]>();

onWrite((ctx) => {
  const { pattern } = ctx.visit.match;
  const watches = byRoute.get(pattern) ?? WATCHES.filter(({ routes }) => routes.test(pattern));
  byRoute.set(pattern, watches);
  for (const watch of watches) watchWrite(ctx, watch, ctx.parents.repo);
});
