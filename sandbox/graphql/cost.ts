import { LARGEST_PAGE, type PageArgs, isConnection } from "./connection";
import type { Selected } from "./selection";

export const MAX_NODES = 500_000;

export interface Cost {
  points: number;
  nodeCount: number;
  /** The time that the server spends on it, in sandbox time. */
  milliseconds?: number;
}

/** As documented: the fetches of connections that the query could need if every page were full, divided by 100. */
export function costOf(selection: Selected[]): Cost {
  let [fetches, nodeCount] = [0, 0];
  const count = (fields: Selected[], parents: number): void => {
    for (const { type, args, children } of fields) {
      const { first, last }: PageArgs = args;
      const size = isConnection(type) ? Math.min(Math.max(first ?? last ?? 0, 0), LARGEST_PAGE) : undefined;
      if (size !== undefined) fetches += parents;
      nodeCount += parents * (size ?? 0);
      count(children, parents * (size ?? (Array.isArray(args.ids) ? args.ids.length : 1)));
    }
  };
  count(selection, 1);
  return { points: Math.max(1, Math.round(fetches / 100)), nodeCount };
}
