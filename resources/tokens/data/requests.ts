import { z } from "zod";
import { path } from "../../../api/path";
import { defineDataSource, id, idArgument, inSnakeCase, record } from "../../../provider/call";
import type { CallAccess, CallContext } from "../../../provider/call";
import { field, login, repositoryRef } from "../../../provider/fields";
import { account, directionField, flag, oneOrMany, repository, text } from "../../records";

export const requestAccess: CallAccess = {
  permissions: ["organization_personal_access_token_requests"],
  takes: ["installation", "user-app"],
};

export const requestIdField = field(idArgument, "The id of the request, not the id of its token.");

export const requestsPath = ({ org }: CallContext): string => path`/orgs/${org}/personal-access-token-requests`;

const levels = z.record(text, text).describe("The level of each permission, under the API's name for it.");

const tokenRequest = record(
  "TokenRequest",
  {
    id,
    owner: account,
    repositorySelection: text.describe("`all`, `subset` or `none`."),
    permissions: z.object({ organization: levels, repository: levels, other: levels }).partial(),
  },
  {
    reason: text,
    repositoriesUrl: text,
    createdAt: text,
    tokenId: id,
    tokenName: text,
    tokenExpired: flag,
    tokenExpiresAt: text.describe("Left out for a token that never expires."),
    tokenLastUsedAt: text,
  },
);
export type TokenRequest = z.output<typeof tokenRequest>;

const NOT_A_TIME = "must be a date or a time, such as 2026-01-31 or 2026-01-31T12:00:00Z";
const time = z
  .union([z.iso.date(NOT_A_TIME), z.iso.datetime({ offset: true, error: NOT_A_TIME })], NOT_A_TIME)
  .optional();

/** The API takes only whole seconds in UTC. */
const inUtc = (given?: string): string | undefined => given && new Date(given).toISOString().replace(/\.\d+Z$/, "Z");

export const listTokenRequests = defineDataSource({
  name: "listTokenRequests",
  description:
    "The pending requests to use a fine-grained personal access token in an organization. Only a GitHub App can read them.",
  scope: "org",
  args: {
    owner: field(oneOrMany(login, "must be a login or a list of them").optional(), "Only requests of these users."),
    repository: field(repositoryRef.optional(), "Only requests for access to this repository."),
    permission: field(z.string().min(1).optional(), "Only requests for this permission, such as `issues_read`."),
    lastUsedBefore: field(time, "Only tokens that were last used before this time."),
    lastUsedAfter: field(time, "Only tokens that were last used after this time."),
    tokenId: field(
      oneOrMany(idArgument, "must be an id or a list of them").optional(),
      "Only requests for these tokens.",
    ),
    sort: field(z.enum(["created_at"]).optional(), "The only sort order that the API has."),
    direction: directionField,
  },
  // The server would read an empty list as no filter, and a review would then reach every request.
  constraints: (["owner", "tokenId"] as const).map(
    (name) => (args: { owner?: unknown; tokenId?: unknown }) =>
      [args[name]].flat().length === 0 && { field: name, reason: "must not be empty. Leave it out to list all" },
  ),
  access: requestAccess,
  paged: true,
  result: z.array(tokenRequest),
  path: (_, context) => requestsPath(context),
  query: (args, context) => ({
    ...inSnakeCase(args, ["permission", "sort", "direction"]),
    "owner[]": args.owner,
    "token_id[]": args.tokenId,
    repository: args.repository === undefined ? undefined : context.repository.name,
    last_used_before: inUtc(args.lastUsedBefore),
    last_used_after: inUtc(args.lastUsedAfter),
  }),
});

export const listTokenRequestRepositories = defineDataSource({
  name: "listTokenRequestRepositories",
  description: "The repositories that a pending token request asks for. Only a GitHub App can read them.",
  scope: "org",
  args: { requestId: requestIdField },
  access: requestAccess,
  paged: true,
  result: z.array(repository),
  path: ({ requestId }, context) => requestsPath(context) + path`/${requestId}/repositories`,
});
