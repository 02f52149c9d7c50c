import { hasStatus, type ApiError } from "../../api/errors";
import { settingName, type Settings } from "../../api/settings";

const SORTS = {
  classic: { prefix: "ghp_", label: "a classic personal access token" },
  oauth: { prefix: "gho_", label: "an OAuth token" },
  "fine-grained": { prefix: "github_pat_", label: "a fine-grained personal access token" },
  "user-app": { prefix: "ghu_", label: "an App's user token" },
  installation: { prefix: "ghs_", label: "an App's installation token" },
};
export type TokenType = keyof typeof SORTS;

export function describeTokenTypes(sorts: TokenType[]): string {
  return sorts.map((sort) => SORTS[sort].label).join(" or ");
}

/** Unknown for a token without one of the usual prefixes. */
function sortOf({ token }: Settings): TokenType | undefined {
  if (token === undefined) return "installation";
  return (Object.keys(SORTS) as TokenType[]).find((sort) => token.startsWith(SORTS[sort].prefix));
}

/** A refusal that the sort of the token explains, or may explain. The server has the last word on what it takes. */
export function explainTokenType(error: unknown, takes: TokenType[], settings: Settings): ApiError | undefined {
  const sort = sortOf(settings);
  if (!hasStatus(error, 401, 403, 404) || (sort && takes.includes(sort))) return undefined;
  const source = settings.token === undefined ? "the App's settings" : settingName("token", settings.connection);
  const needed = `This takes only ${describeTokenTypes(takes)}`;
  if (sort) return error.withHint(`${needed}, but the credential from ${source} is ${SORTS[sort].label}.`);
  if (error.status === 401) return undefined;
  return error.withHint(`${needed}: check that ${source} is of that sort. ${error.hint ?? ""}`.trim());
}
