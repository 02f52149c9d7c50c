import { createHmac, randomUUID } from "node:crypto";
import { type Context, type Json, type Route, found, reply, route, slice } from "../../kit";
import { type Hook, hookAccess, hookOf } from "./hooks";

const HOOK = "/orgs/{org}/hooks/{hook_id}";
/** Ids start here, where a client that reads them as numbers goes wrong. */
const FIRST_ID = 2n ** 60n;

export interface Delivery {
  id: string;
  hookId: number;
  guid: string;
  event: string;
  redelivery: boolean;
  delivered_at: string;
  url: string;
  headers: Record<string, string>;
  payload: Json;
  /** The text that was signed. */
  body: string;
}

/** A delivery is only recorded: the sandbox connects to nothing. */
export const deliveries = slice<Delivery[]>("deliveries", () => []);

function deliver(ctx: Context, hook: Hook, what: Pick<Delivery, "guid" | "event" | "payload" | "redelivery">): void {
  const { url, content_type, secret, username = "", password } = hook.config;
  const json = JSON.stringify(what.payload);
  const isJson = content_type === "json";
  const body = isJson ? json : new URLSearchParams({ payload: json }).toString();
  const brand = ctx.settings.dialect === "github" ? "GitHub" : "Service";
  const headers = {
    "Content-Type": isJson ? "application/json" : "application/x-www-form-urlencoded",
    [`X-${brand}-Delivery`]: what.guid,
    [`X-${brand}-Event`]: what.event,
    [`X-${brand}-Hook-ID`]: String(hook.id),
    ...(secret && { "X-Hub-Signature-256": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}` }),
    ...(password && { Authorization: `Basic ${Buffer.from(`${username}:${password}`).toString("base64")}` }),
  };
  const id = String(FIRST_ID + BigInt(ctx.nextId()));
  ctx.state(deliveries).push({ ...what, id, hookId: hook.id, delivered_at: ctx.timestamp(), url, headers, body });
}

function deliveriesOf(ctx: Context): Delivery[] {
  const { id } = hookOf(ctx);
  return ctx.state(deliveries).filter(({ hookId }) => hookId === id);
}

function deliveryOf(ctx: Context): Delivery {
  return found(deliveriesOf(ctx).find(({ id }) => id === ctx.param("delivery_id")));
}

function format({ id, guid, event, redelivery, delivered_at }: Delivery): Json {
  const outcome = { duration: 0, status: "OK", status_code: 200 };
  const unrelated = { action: null, installation_id: null, repository_id: null };
  return { id: BigInt(id), guid, event, redelivery, delivered_at, ...outcome, ...unrelated };
}

export const deliveryRoutes: Route[] = [
  route(`POST ${HOOK}/pings`, hookAccess, (ctx) => {
    const hook = hookOf(ctx);
    const payload = { zen: "Hello from the sandbox.", hook_id: hook.id, organization: { login: ctx.org.login } };
    deliver(ctx, hook, { guid: randomUUID(), event: "ping", payload, redelivery: false });
  }),

  route(`GET ${HOOK}/deliveries`, hookAccess, (ctx) =>
    ctx.page(deliveriesOf(ctx).reverse(), { cursor: "cursor" }).map(format),
  ),

  route(`GET ${HOOK}/deliveries/{delivery_id}`, hookAccess, (ctx) => {
    const delivery = deliveryOf(ctx);
    const { url, headers, payload } = delivery;
    return { ...format(delivery), url, request: { headers, payload }, response: { headers: {}, payload: null } };
  }),

  route(`POST ${HOOK}/deliveries/{delivery_id}/attempts`, hookAccess, (ctx) => {
    const { guid, event, payload } = deliveryOf(ctx);
    deliver(ctx, hookOf(ctx), { guid, event, payload, redelivery: true });
    return reply(202, {});
  }),
];
