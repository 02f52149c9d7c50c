// What a plan affects without declaring it is also judged as it is now, to tell its old findings from new ones.
import { viewedRepository } from "../../provider/view/repositories";
import type { Target } from "../objects";
import { SOURCES, sourceTarget } from "../sources";

/** The live counterparts of those `later` targets that only a plan's effects bring in, and that `known` lacks. */
export async function counterpartsOf(later: Target[], known: Target[]): Promise<Target[]> {
  const keys = new Set(known.map(({ kind, id }) => `${kind} ${String(id)}`));
  const counterparts = later.map(async ({ kind, id, onlyFor, withheld, relations }): Promise<Target[]> => {
    const source = SOURCES[kind];
    if (source?.scope !== "repository" || !onlyFor || !relations || id === undefined || keys.has(`${kind} ${id}`))
      return [];
    const view = await relations.view.before();
    const live = await view.context().repositories.find(id);
    const objects = await source.read(view, live ? [viewedRepository(live)] : []);
    return objects.map((object) => sourceTarget(kind, { ...object, onlyFor, withheld }, relations));
  });
  return (await Promise.all(counterparts)).flat();
}
