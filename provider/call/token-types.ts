import { hasStatus, type ApiError } from "../../api/errors";
import { settingName, type Settings } from "../../api/settings";

const TOKEN_TYPES = {
  classic: { prefix: "ghp_", label: "a classic personal access token" },
  oauth: { prefix: "gho_", label: "an OAuth token" },
  "fine-grained": { prefix: "github_pat_", label: "a fine-grained personal access token" },
  "user-app": { prefix: "ghu_", label: "an App's user token" },
  installation: { prefix: "ghs_", label: "an App's installation token" },
};
export type TokenType = keyof typeof TOKEN_TYPES;

function describeTokenTypes(types: TokenType[]): string {
  return types.map((type) => TOKEN_TYPES[type].label).join(" or ");
}

/** Unknown for a token without one of the usual prefixes. */
function tokenTypeOf({ token }: Settings): TokenType | undefined {
  if (token === undefined) return "installation";
  return (Object.keys(TOKEN_TYPES) as TokenType[]).find((type) => token.startsWith(TOKEN_TYPES[type].prefix));
}

/** Adds a hint to an error that the token type may explain. The type is never checked before the request. */
export function explainTokenType(error: unknown, takes: TokenType[], settings: Settings): ApiError | undefined {
  const type = tokenTypeOf(settings);
  if (!hasStatus(error, 401, 403, 404) || (type && takes.includes(type))) return undefined;
  const source = settings.token === undefined ? "the App's settings" : settingName("token", settings.connection);
  const needed = `This accepts only ${describeTokenTypes(takes)}`;
  if (type) return error.withHint(`${needed}, but the credential from ${source} is ${TOKEN_TYPES[type].label}.`);
  if (error.status === 401) return undefined;
  return error.withHint(`${needed}: check that ${source} is of that type. ${error.hint ?? ""}`.trim());
}
