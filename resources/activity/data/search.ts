import { z } from "zod";
import { defineDataSource, id, record, type Call } from "../../../provider/call";
import type { Auth } from "../../../api/request";
import { field } from "../../../provider/fields";
import { account, count, flag, repository, text } from "../../records";
import { codeQuery, searchQuery } from "./query";

const MAX_RESULTS = 1000;

const textMatch = record(
  "TextMatch",
  {},
  {
    objectUrl: text,
    objectType: text,
    property: text,
    fragment: text,
    matches: z.array(z.object({ text, indices: z.array(count).describe("Its start and its end in `fragment`.") })),
  },
);
const ranked = { score: count, textMatches: z.array(textMatch) };

const codeMatch = record(
  "CodeMatch",
  { name: text, path: text, repository },
  { sha: text, url: text, gitUrl: text, htmlUrl: text, fileSize: count, language: text, ...ranked },
);

const issueMatch = record(
  "IssueMatch",
  { id, number: count, title: text, state: text },
  {
    nodeId: text,
    body: text,
    stateReason: text,
    user: account,
    authorAssociation: text,
    assignee: account,
    assignees: z.array(account),
    labels: z.array(z.object({ name: text, color: text, description: text }).partial()),
    milestone: z.object({ number: count, title: text, state: text, dueOn: text }).partial(),
    comments: count,
    locked: flag,
    draft: flag,
    pullRequest: z
      .object({ url: text, htmlUrl: text, diffUrl: text, patchUrl: text, mergedAt: text })
      .partial()
      .describe("Set only for a pull request."),
    createdAt: text,
    updatedAt: text,
    closedAt: text,
    url: text,
    htmlUrl: text,
    repositoryUrl: text,
    ...ranked,
  },
);

const summary = z.object({
  totalCount: count.describe("How many matches the server counted."),
  incompleteResults: flag.describe("The search timed out, so matches may be missing."),
});
const capped = flag.describe("There are more matches than the 1,000 that a search can return.");

interface Search {
  name: string;
  description: string;
  path: string;
  query: z.ZodString;
  sorts: [string, ...string[]];
  permission: string;
  auth?: Auth;
  resultName: string;
  match: z.ZodType;
}

function defineSearch({ name, description, path, query, sorts, permission, auth, resultName, match }: Search): Call {
  const items = z.array(match);
  return defineDataSource({
    name,
    description:
      `${description}\n\nIt searches everything that the credential can see: narrow it with \`org:\` or \`repo:\`. No match ` +
      "proves nothing if `incompleteResults` is true. Searches have a separate rate limit, which does not delay other requests.",
    scope: "global",
    access: { permissions: [permission], scope: "repo" },
    auth,
    args: {
      q: field(query, "Keywords, of up to 256 characters, with qualifiers and up to five of AND, OR and NOT."),
      sort: field(z.enum(sorts).optional(), "By default, the best match comes first."),
      order: field(z.enum(["asc", "desc"]).optional(), "The direction of `sort`. Defaults to `desc`."),
      textMatches: field(z.boolean().default(false), "Add the fragments of text that match."),
      limit: field(
        z.int().positive().max(MAX_RESULTS, "must be at most 1,000, as a search returns no more").default(MAX_RESULTS),
        "Stop after this many matches. Each 100 matches cost one request.",
      ),
    },
    result: record(resultName, { ...summary.shape, capped, items }),
    async run({ q, sort, order, textMatches, limit }, context) {
      const media = textMatches ? "text-match" : undefined;
      const pages = await context.api.pages(path, { auth, query: { q, sort, order }, media, key: "items", limit });
      // Each page is a search of its own, and any of them can run out of time.
      const summaries = pages.replies.map((reply) => context.parse(reply, summary));
      const totalCount = Math.max(...summaries.map((each) => each.totalCount));
      const incompleteResults = summaries.some((each) => each.incompleteResults);
      const isCapped = totalCount > MAX_RESULTS;
      if (incompleteResults) context.announce(`${name}: the server did not finish, so matches may be missing.`);
      if (isCapped && limit === MAX_RESULTS) {
        context.announce(`${name}: ${totalCount} match, but a search returns only 1,000. Narrow the query.`);
      }
      const found = context.parse(pages.replies[0], items, pages.items);
      return { totalCount, incompleteResults, capped: isCapped, items: found };
    },
  });
}

export const searchCode = defineSearch({
  name: "searchCode",
  description: "Files that match a query. Only default branches and files under 384 KB are searched.",
  path: "/search/code",
  query: codeQuery,
  sorts: ["indexed"],
  permission: "contents",
  resultName: "CodeSearch",
  match: codeMatch,
});

const REACTIONS = ["+1", "-1", "smile", "thinking_face", "heart", "tada"].map((name) => `reactions-${name}`);

export const searchIssues = defineSearch({
  name: "searchIssues",
  description: "Issues and pull requests that match a query.",
  path: "/search/issues",
  query: searchQuery,
  sorts: ["created", "updated", "comments", "interactions", "reactions", ...REACTIONS],
  permission: "issues",
  auth: "optional",
  resultName: "IssueSearch",
  match: issueMatch,
});
