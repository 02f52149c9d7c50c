import { posix } from "node:path";
import { z } from "zod";
import {
  ANYONE,
  type Context,
  type Json,
  type Repository,
  type Route,
  accounts,
  formatRepository,
  fullName,
  getOwner,
  hasPermission,
  invalid,
  refuse,
  route,
} from "../../kit";
import { formatEntry } from "../contents/format";
import { bytesOf, resolveRef, sizeOf, treeAt } from "../contents/git";
import { formatIssue, issues } from "./issues";
import { type Candidate, type Query, asksFor, isPlace, keywordsOf, matches, parseQuery } from "./query";

const MAX_RESULTS = 1000;
const MAX_SCANNED = 4000;
const MAX_FILE_BYTES = 384 * 1024;
const FRAGMENT_MARGIN = 60;

interface Hit extends Candidate {
  type: "FileContent" | "Issue";
  ranks?: Record<string, number>;
  format(): Json;
}

/** Names and aliases by extension, for the commonest languages. */
const LANGUAGES = new Map([
  ["md", ["markdown", "md"]],
  ["yml", ["yaml", "yml"]],
  ["yaml", ["yaml", "yml"]],
  ["js", ["javascript", "js"]],
  ["ts", ["typescript", "ts"]],
  ["py", ["python"]],
  ["rb", ["ruby", "rb"]],
  ["sh", ["shell", "sh", "bash"]],
]);

function fileFacets(path: string): Candidate["facets"] {
  const { dir, base, name, ext } = posix.parse(path);
  const extension = ext.slice(1).toLowerCase();
  const folders = dir.split("/").map((_, depth, parts) => parts.slice(0, depth + 1).join("/"));
  return {
    fork: ["true"],
    filename: [base, name],
    extension: [extension],
    language: LANGUAGES.get(extension) ?? [extension],
    // A folder includes those below it, but `/` means the root alone.
    path: dir === "" ? ["/"] : folders.flatMap((folder) => [folder, `/${folder}`, `${folder}/`, `/${folder}/`]),
  };
}

function filesOf(ctx: Context, repo: Repository): Hit[] {
  // A fork is indexed only when it has more stars than its parent, and nothing here has stars.
  if (repo.parentId !== undefined) return [];
  return [...treeAt(ctx, resolveRef(ctx, repo) ?? "").values()]
    .filter((entry) => entry.type === "file" && sizeOf(ctx, entry) < MAX_FILE_BYTES)
    .map((entry) => ({
      type: "FileContent",
      texts: { content: bytesOf(ctx, entry).toString() },
      optionalTexts: { path: entry.path },
      numbers: { size: sizeOf(ctx, entry) },
      facets: fileFacets(entry.path),
      format() {
        const { name, path, sha, url, git_url, html_url } = formatEntry(ctx, repo, repo.default_branch, entry);
        return { name, path, sha, url, git_url, html_url, repository: formatRepository(ctx, repo) };
      },
    }));
}

function issuesOf(ctx: Context, repo: Repository): Hit[] {
  return ctx
    .state(issues)
    .filter(({ repositoryId }) => repositoryId === repo.id)
    .map((issue) => {
      const { title, body, state, labels, login, comments } = issue;
      const type = issue.isPull ? ["pr", "pull-request"] : ["issue"];
      return {
        type: "Issue",
        texts: { title, body },
        facets: { type, is: [...type, state, repo.visibility], state: [state], label: labels, author: [login] },
        numbers: { comments: comments.length },
        ranks: {
          comments: comments.length,
          created: Date.parse(issue.created_at),
          updated: Date.parse(issue.updated_at),
        },
        format: () => formatIssue(ctx, repo, issue),
      };
    });
}

function placeOf(ctx: Context, repo: Repository): Candidate["facets"] {
  const owner = [getOwner(ctx, repo.orgId).login];
  return { repo: [fullName(ctx, repo)], org: owner, user: owner };
}

/** Places that the caller cannot see are dropped without a word, unless no other is named. */
function repositoriesFor(ctx: Context, query: Query, permission: string): Repository[] {
  const { caller } = ctx;
  const seesPrivate = hasPermission(caller, permission, "read") && (caller.scopes?.includes("repo") ?? true);
  const visible = Object.values(ctx.state(accounts).repositories).filter(
    (repo) => repo.visibility === "public" || (seesPrivate && ctx.isGranted(repo)),
  );
  const places = query.map((clauses) => clauses.filter(isPlace));
  const named = visible.filter((repo) => matches(places, { texts: {}, facets: placeOf(ctx, repo) }));
  if (named.length === 0 && places.flat().some(({ negated }) => !negated)) {
    throw invalid("q", "The listed users and repositories do not exist, or you may not view them.");
  }
  return named;
}

function textMatches({ type, texts }: Hit, url: unknown, keywords: string[]): Json[] {
  if (keywords.length === 0) return [];
  const pattern = new RegExp(keywords.map((word) => word.replace(/[^\w\s]/g, "\\$&")).join("|"), "gi");
  return Object.entries(texts).flatMap(([property, text]) => {
    const [first] = text.matchAll(pattern);
    if (!first) return [];
    const end = first.index + first[0].length + FRAGMENT_MARGIN;
    const fragment = text.slice(Math.max(0, first.index - FRAGMENT_MARGIN), end);
    const spots = [...fragment.matchAll(pattern)].map(({ 0: word, index }) => ({
      text: word,
      indices: [index, index + word.length],
    }));
    return { object_url: url, object_type: type, property, fragment, matches: spots };
  });
}

const parameters = z.object({
  q: z.string(),
  sort: z.string().default(""),
  order: z.enum(["asc", "desc"]).default("desc"),
  page: z.coerce.number().default(1),
  per_page: z.coerce.number().default(30),
});

function search(ctx: Context, permission: string, candidatesIn: typeof filesOf): Json {
  const { q, sort, order, page, per_page } = ctx.filters(parameters);
  const query = parseQuery(q);
  if ((page - 1) * Math.min(per_page, 100) >= MAX_RESULTS) {
    throw refuse(422, "Only the first 1000 search results are available");
  }
  const repositories = repositoriesFor(ctx, query, permission);
  const rank = ({ ranks }: Hit): number => (ranks?.[sort] ?? 0) * (order === "asc" ? 1 : -1);
  const hits = repositories
    .slice(0, MAX_SCANNED)
    .flatMap((repo) =>
      candidatesIn(ctx, repo).filter((hit) =>
        matches(query, { ...hit, facets: { ...hit.facets, ...placeOf(ctx, repo) } }),
      ),
    )
    .sort((a, b) => rank(a) - rank(b));
  const items = ctx.page(hits.slice(0, MAX_RESULTS)).map((hit) => {
    const item = hit.format();
    const text_matches = ctx.wants("text-match") ? textMatches(hit, item.url, keywordsOf(query)) : undefined;
    return { ...item, score: 1, text_matches };
  });
  return { total_count: hits.length, incomplete_results: repositories.length > MAX_SCANNED, items };
}

export const searchRoutes: Route[] = [
  route("GET /search/code", { bucket: "code_search" }, (ctx) => {
    const query = parseQuery(ctx.filters(parameters).q);
    const isByType = asksFor(query, "repo", "org", "user") && asksFor(query, "extension", "language");
    if (keywordsOf(query).length === 0 && !asksFor(query, "filename") && !isByType) {
      throw invalid("q", "A search for code needs at least one search term.");
    }
    return search(ctx, "contents", filesOf);
  }),

  route("GET /search/issues", { bucket: "search", takes: ANYONE }, (ctx) => ({
    ...search(ctx, "issues", issuesOf),
    search_type: "lexical",
  })),
];
