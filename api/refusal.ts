import { STATUS_CODES } from "node:http";
import type { ApiFailure } from "./errors";
import type { Ticket } from "./pacer";
import type { Reply } from "./request";
import { brandedHeader } from "./dialect";
import { printable } from "./text";

function fieldsOf(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};
}

const isText = (value: unknown): value is string => typeof value === "string" && value !== "";

/** The server's explanation. The `value` of a field error is left out, as it may be a secret. */
export function reasonOf(reply: Reply): string {
  const { message, error, errors } = fieldsOf(reply.body);
  const details = [errors ?? []].flat().map((item: unknown) => {
    const detail = fieldsOf(item);
    return isText(item) ? item : [detail.field, detail.message ?? detail.code].filter(isText).join(": ");
  });
  const headline = [message, error, STATUS_CODES[reply.status]].find(isText) ?? "Refused";
  return [headline, details.filter(isText).join("; ")].filter(isText).join(": ");
}

export interface RateLimit {
  pause: number;
  bucket: Ticket["bucket"];
}

/**
 * The pause that a rate limit response asks for, or undefined for any other response. `earlier` is how often this
 * request has been rate limited before.
 */
export function rateLimitOf(reply: Reply, ticket: Ticket, earlier: number): RateLimit | undefined {
  if (reply.status !== 403 && reply.status !== 429) return undefined;
  const spent = reply.headers["x-ratelimit-remaining"] === "0";
  const bucket = spent ? ticket.bucket : "core";
  const told = retryAfter(reply) ?? (spent ? untilReset(reply) : undefined);
  if (told !== undefined) return { pause: Math.max(told, 1000), bucket };
  const limited = spent || reply.status === 429 || /secondary rate limit|abuse detection/i.test(reasonOf(reply));
  return limited ? { pause: 60_000 * 2 ** earlier, bucket } : undefined;
}

function retryAfter({ headers, date }: Reply): number | undefined {
  const text = headers["retry-after"] ?? "";
  const pause = /^\d+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - date;
  return Number.isFinite(pause) ? pause : undefined;
}

/** Measured on the server's clock, which may differ from ours. */
function untilReset({ headers, date }: Reply): number | undefined {
  const pause = Number(headers["x-ratelimit-reset"]) * 1000 - date;
  return Number.isFinite(pause) ? pause : undefined;
}

/** The cause and the hint that follow from the response alone. `credential` names the setting that was used. */
export function adviceOf(reply: Reply, credential: string): Pick<ApiFailure, "hint" | "refusal" | "needsSignOn"> {
  if (reply.status === 401) return { hint: `Check ${credential}.` };
  if (reply.status >= 500) return { hint: "Run again when the server has recovered." };
  if (reply.status !== 403) return {};
  const signOn = brandedHeader(reply.headers, "x-*-sso");
  if (signOn?.startsWith("required"))
    return { hint: signOnHint(signOn, credential), refusal: "not permitted", needsSignOn: true };
  // This header comes with every reply of the operation, whatever the cause of a refusal.
  const accepted = brandedHeader(reply.headers, "x-accepted-*-permissions");
  const isLacking = accepted && /not accessible/i.test(reasonOf(reply));
  return isLacking ? { hint: `The credential needs the permission ${printable(accepted)}.` } : {};
}

function signOnHint(header: string, credential: string): string {
  const address = /\burl=(https?:\/\/[^\s;]+)/.exec(header)?.[1];
  const where = address ? `at ${printable(address)}` : "in the token's settings";
  return `The organization uses single sign-on: authorize the token in ${credential} for it ${where}`;
}
