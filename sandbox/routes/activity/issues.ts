import { z } from "zod";
import {
  ADMIN,
  ANYONE,
  type Context,
  type Json,
  type Repository,
  type Route,
  found,
  formatUser,
  fullName,
  getRepository,
  nodeId,
  reply,
  route,
  slice,
  userNamed,
} from "../../kit";
import { notify } from "./notifications";

interface Post {
  id: number;
  body: string;
  login: string;
  created_at: string;
  updated_at: string;
}

/** A pull request is an issue too. */
export interface Issue extends Post {
  repositoryId: number;
  number: number;
  title: string;
  state: "open" | "closed";
  labels: string[];
  isPull: boolean;
  comments: Post[];
}

const SAMPLES = [
  ["web", 1, "Rotate the deploy key", "Replaces the deploy key and narrows who can read it.", "open", [], true],
  ["web", 2, "Login fails after a deploy", "The session cookie is lost on each deploy.", "open", ["bug"], false],
  ["api", 1, "Pin the actions of the build", "Tags can move, so pin each by its SHA.", "closed", ["security"], false],
] as const;

export const issues = slice<Issue[]>(
  "issues",
  () => [],
  (data, world) => {
    for (const [repo, number, title, body, state, labels, isPull] of SAMPLES) {
      const post = { id: world.nextId(), body, login: ADMIN, ...world.stamps() };
      const repositoryId = getRepository(world, repo).id;
      data.push({ ...post, repositoryId, number, title, state, labels: [...labels], isPull, comments: [] });
    }
    for (const issue of data) notify(world, ADMIN, issue, issue.state === "open" ? "author" : "subscribed");
  },
);

function formatPost(ctx: Context, type: string, { id, body, login, created_at, updated_at }: Post): Json {
  const user = formatUser(ctx, userNamed(ctx, login));
  return { id, node_id: nodeId(type, id), body, user, created_at, updated_at, author_association: "MEMBER" };
}

function linksOf(
  ctx: Context,
  repo: Repository,
  { number, isPull }: Issue,
): { api: string; url: string; page: string } {
  const api = ctx.url(`/repos/${fullName(ctx, repo)}`);
  const page = ctx.webUrl(`/${fullName(ctx, repo)}/${isPull ? "pull" : "issues"}/${number}`);
  return { api, url: `${api}/issues/${number}`, page };
}

export function formatIssue(ctx: Context, repo: Repository, issue: Issue): Json {
  const { api, url, page } = linksOf(ctx, repo, issue);
  const { number, title, state } = issue;
  const pull = { url: `${api}/pulls/${number}`, html_url: page, diff_url: `${page}.diff`, patch_url: `${page}.patch` };
  return {
    ...formatPost(ctx, "Issue", issue),
    number,
    title,
    state,
    url,
    html_url: page,
    repository_url: api,
    labels_url: `${url}/labels{/name}`,
    comments_url: `${url}/comments`,
    events_url: `${url}/events`,
    labels: issue.labels.map((name) => ({ name })),
    locked: false,
    assignee: null,
    milestone: null,
    comments: issue.comments.length,
    closed_at: state === "closed" ? issue.updated_at : null,
    ...(issue.isPull && { pull_request: pull }),
  };
}

function formatComment(ctx: Context, issue: Issue, comment: Post): Json {
  const { api, url, page } = linksOf(ctx, ctx.repo, issue);
  return {
    ...formatPost(ctx, "IssueComment", comment),
    url: `${api}/issues/comments/${comment.id}`,
    html_url: `${page}#issuecomment-${comment.id}`,
    issue_url: url,
  };
}

/** Nobody hears of their own comment. That of the outside administrator counts as someone else's. */
function notifyOfComment(ctx: Context, issue: Issue, { body, login }: Post): void {
  const mentioned: string[] = body.match(/(?<=(?:^|\s)@)[\w-]+/g) ?? [];
  for (const reader of new Set([issue.login, ...mentioned])) {
    if (reader === login && !ctx.caller.outside) continue;
    notify(ctx, reader, issue, mentioned.includes(reader) ? "mention" : "author");
  }
}

const issuesOf = (ctx: Context): Issue[] => ctx.state(issues).filter((issue) => issue.repositoryId === ctx.repo.id);
const issueOf = (ctx: Context): Issue => found(issuesOf(ctx).find(({ number }) => number === ctx.id("issue_number")));

const commentBody = z.object({ body: z.string().min(1).max(65_536, "Body is too long (maximum is 65536 characters)") });
const ISSUES = "/repos/{owner}/{repo}/issues";
const permission = "pull_requests";

export const issueRoutes: Route[] = [
  route(`GET ${ISSUES}/{issue_number}/comments`, { permission, takes: ANYONE }, (ctx) => {
    const issue = issueOf(ctx);
    return ctx.page(issue.comments).map((comment) => formatComment(ctx, issue, comment));
  }),

  route(`POST ${ISSUES}/{issue_number}/comments`, { permission }, (ctx) => {
    const issue = issueOf(ctx);
    const comment = { ...ctx.body(commentBody), id: ctx.nextId(), login: ctx.user.login, ...ctx.stamps() };
    issue.comments.push(comment);
    issue.updated_at = comment.created_at;
    notifyOfComment(ctx, issue, comment);
    return reply(201, formatComment(ctx, issue, comment));
  }),

  // Whoever may write to the repository may edit anyone's comment.
  route(`PATCH ${ISSUES}/comments/{comment_id}`, { permission }, (ctx) => {
    const isIt = ({ id }: Post): boolean => id === ctx.id("comment_id");
    const issue = found(issuesOf(ctx).find(({ comments }) => comments.some(isIt)));
    const comment = found(issue.comments.find(isIt));
    Object.assign(comment, ctx.body(commentBody), { updated_at: ctx.timestamp() });
    return formatComment(ctx, issue, comment);
  }),
];
