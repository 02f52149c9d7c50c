import { z } from "zod";
import type { ApiFailure } from "../errors";
import type { Reply, Request } from "../request";

const MAX_MESSAGES = 3;

const reportedError = z.object({
  type: z.string().catch(""),
  message: z.string().catch(""),
  extensions: z.object({ code: z.string().catch(""), saml_failure: z.boolean().catch(false) }).catch({
    code: "",
    saml_failure: false,
  }),
});
type ReportedError = z.infer<typeof reportedError>;

const failedBody = z.object({
  data: z.record(z.string(), z.unknown()).nullish().catch(undefined),
  errors: z.array(reportedError.catch(reportedError.parse({}))).min(1),
});

const isRateLimit = ({ type }: ReportedError): boolean => /^RATE_LIMIT(ED)?$/.test(type);
const isForbidden = ({ type }: ReportedError): boolean => type === "FORBIDDEN" || type === "INSUFFICIENT_SCOPES";
const isNotFound = ({ type }: ReportedError): boolean => type === "NOT_FOUND";
const isTooHeavy = ({ type }: ReportedError): boolean => /^(RESOURCE_LIMITS|MAX_NODE_LIMIT)_EXCEEDED$/.test(type);
const isTimeout = ({ type, message }: ReportedError): boolean =>
  type === "TIMEOUT" || (type === "" && /\btime(d ?)?out\b/i.test(message));
const isServerFault = ({ type, message }: ReportedError): boolean =>
  /^(INTERNAL|SERVICE_UNAVAILABLE)$/.test(type) || (type === "" && /^something went wrong/i.test(message));
const isUnknownField = ({ extensions: { code }, message }: ReportedError): boolean =>
  /^(undefined(Field|Type)|argumentNotAccepted|variableRequiresValidType)$/.test(code) ||
  /^(Field '\w+' doesn't exist on type|Cannot query field)/.test(message);
/** These come before a mutation has changed anything. */
const isRejection = (error: ReportedError): boolean =>
  [isRateLimit, isForbidden, isNotFound].some((is) => is(error)) || error.type === "UNPROCESSABLE";

const UNKNOWN_FIELD = "It needs a part of the GraphQL API that this version of the server lacks.";

/**
 * GraphQL reports failures with status 200. This gives such a reply the status that REST has for the same failure, so
 * that waits, retries and errors follow the same rules. A reply with errors fails, whatever data it holds, unless the
 * request accepts gaps.
 */
export function withRestStatus(reply: Reply, { graphql: operation, canShrink, acceptsGaps }: Request): Reply {
  const body = reply.status === 200 || reply.status >= 500 ? failedBody.safeParse(reply.body).data : undefined;
  if (!body) return reply;
  const { data, errors } = body;
  const hasData = Object.values(data ?? {}).some((value) => value !== null);
  const failed = (status: number, failure: Partial<ApiFailure> = {}): Reply => ({
    ...reply,
    status,
    body: { message: summarize(errors) },
    failure: { graphql: "refused", ...failure },
  });

  if (acceptsGaps && hasData && errors.every((error) => isForbidden(error) || isNotFound(error))) return reply;
  if (errors.some(isUnknownField) && !hasData) {
    return failed(422, { status: undefined, graphql: "unknown field", refusal: "unavailable", hint: UNKNOWN_FIELD });
  }
  // Without `data` the document was not run at all.
  const mayHaveRun = data !== undefined || reply.status >= 500 || errors.some((e) => isTimeout(e) || isServerFault(e));
  if (operation === "mutation" && (hasData || (mayHaveRun && !errors.every(isRejection)))) {
    return failed(500, { status: undefined, hint: "The change may have taken effect. Run again." });
  }
  if (errors.some(isRateLimit)) return asRateLimit(failed(403), errors);
  if (errors.some(isTooHeavy)) return failed(422, { status: undefined, graphql: "too heavy" });
  if (errors.some(isTimeout)) return failed(canShrink ? 422 : 504, { status: 504, graphql: "too heavy" });
  if (errors.some(isServerFault) || reply.status >= 500) return failed(502);
  if (errors.some(({ extensions }) => extensions.saml_failure)) return asMissingSignOn(failed(403));
  if (errors.some(isForbidden)) return failed(403);
  // A part that is missing does not show that the object which was asked for is gone.
  if (hasData) return failed(422, { status: undefined, hint: "The server answered only in part. Run again." });
  return failed(errors.every(isNotFound) ? 404 : 422);
}

/** A query can cost more points than are left, so the quota counts as spent whatever the header says. */
function asRateLimit(reply: Reply, errors: ReportedError[]): Reply {
  if (errors.some(({ message }) => /secondary/i.test(message))) return reply;
  return { ...reply, headers: { ...reply.headers, "x-ratelimit-remaining": "0" } };
}

function asMissingSignOn(reply: Reply): Reply {
  const told = reply.headers["x-github-sso"];
  return { ...reply, headers: { ...reply.headers, "x-github-sso": told?.startsWith("required") ? told : "required" } };
}

/** `extensions` is left out, as it can quote the variables. */
function summarize(errors: ReportedError[]): string {
  const messages = [...new Set(errors.map(({ type, message }) => [type, message].filter(Boolean).join(": ")))];
  const more = messages.length > MAX_MESSAGES ? [`and ${messages.length - MAX_MESSAGES} more`] : [];
  return [...messages.slice(0, MAX_MESSAGES), ...more].join("; ") || "The server reported an error";
}
