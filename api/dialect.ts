import type { Headers } from "./request";

/** GitHub's API, or a compatible one whose headers, media types and fields say `service` in place of `github`. */
export type Dialect = "github" | "service";

export type MediaType = "raw" | "html" | "object" | "text-match";

/** The newer version is unknown to GitHub Enterprise Server. */
const API_VERSION = "2022-11-28";
const DIALECTS: Dialect[] = ["github", "service"];

export function dialectOfUrl(baseUrl: string): Dialect | undefined {
  return /(^api\.github\.com|\.ghe\.com)$/.test(new URL(baseUrl).hostname) ? "github" : undefined;
}

export function dialectOfReply(headers: Headers): Dialect | undefined {
  return DIALECTS.find((dialect) => Object.keys(headers).some((name) => name.startsWith(`x-${dialect}-`)));
}

/** While the dialect is unknown, sends headers that both dialects accept. */
export function protocolHeaders(dialect: Dialect | undefined, media?: MediaType): Headers {
  const versions = (dialect ? [dialect] : DIALECTS).map((brand) => [`x-${brand}-api-version`, API_VERSION] as const);
  return {
    accept: dialect ? `application/vnd.${dialect}${media ? `.${media}` : ""}+json` : "application/json",
    ...Object.fromEntries(versions),
  };
}

/** Reads a header in either dialect. In `name`, `*` stands for the dialect. */
export function brandedHeader(headers: Headers, name: string): string | undefined {
  return DIALECTS.map((dialect) => headers[name.replace("*", dialect)]).find((value) => value !== undefined);
}

const REPLY_FIELDS = new Map([
  ["avatar_id_ref", "gravatar_id"],
  ["service_reviewed_at", "github_reviewed_at"],
  ["service_owned_allowed", "github_owned_allowed"],
  ["fingeprint", "fingerprint"],
]);

/** GitHub's name for a response field of either dialect. */
export function canonicalField(name: string): string {
  return REPLY_FIELDS.get(name) ?? name;
}
