import { createHmac, randomBytes } from "node:crypto";
import { Readable } from "node:stream";
import { type Context, Reply, type Route, found, redirect, refuse, route } from "../../kit";
import type { Actions, Id } from "./model";
import { actionsOf } from "./store";

const LINK_LIFETIME_MS = 60_000;
const key = randomBytes(32);

export interface Download {
  type: string;
  chunks: Iterable<Uint8Array>;
  /** Left out where the storage does not tell it. */
  size?: number;
}

/** Finds what a link leads to, or throws. */
export type Source = (actions: Actions, id: Id) => Download;

function sign(path: string, expires: string): string {
  return createHmac("sha256", key).update(`${path} ${expires}`).digest("hex");
}

/** Redirects to a signed link on the storage origin, which holds for a minute. */
export function linkTo(ctx: Context, sort: string, id: Id): Reply {
  const path = `/storage/${ctx.repo.id}/${sort}/${id}`;
  const expires = String(ctx.now() + LINK_LIFETIME_MS);
  return redirect(`${ctx.settings.storageOrigin}${path}?expires=${expires}&signature=${sign(path, expires)}`);
}

export function storageRoute(sources: Record<string, Source>): Route {
  // A credential of the API has no business here, so it is refused.
  return route("GET /storage/{owner_id}/{sort}/{id}", { takes: ["anonymous"], bucket: "none" }, (ctx) => {
    const expires = ctx.query.get("expires") ?? "";
    const isSigned = ctx.query.get("signature") === sign(ctx.visit.request.path, expires);
    if (!isSigned || ctx.now() > Number(expires)) throw refuse(403, "The link is not signed, or has expired.");
    const source = found(sources[ctx.param("sort")]);
    const { type, chunks, size } = source(actionsOf(ctx, ctx.id("owner_id")), ctx.param("id"));
    const length = size !== undefined && { "content-length": String(size) };
    return new Reply(200, Readable.from(chunks, { objectMode: false }), { "content-type": type, ...length });
  });
}
