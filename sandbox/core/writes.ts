import type { Context } from "./context";

type WriteListener = (ctx: Context) => void;
const listeners: WriteListener[] = [];

/** Lets an area see the state before any handler that may write. It adds to `ctx.afterwards` to see the result. */
export function onWrite(listener: WriteListener): void {
  listeners.push(listener);
}

export function runHandler(ctx: Context): unknown {
  const { route } = ctx.visit.match;
  if (route.method !== "GET") for (const listener of listeners) listener(ctx);
  const result = route.handler(ctx);
  for (const step of ctx.afterwards) step();
  return result;
}
