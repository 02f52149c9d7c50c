import { createHash } from "node:crypto";
import { z } from "zod";
import type { Client } from "../../api/client";
import { ApiError, CharterError, unless } from "../../api/errors";
import { path } from "../../api/path";
import { explainRefusal } from "../../provider/refusal";
import type { Session } from "../../provider/session";
import { code, MAX_MARKDOWN, renderMarkdown } from "../report/markdown";
import { scrub } from "../report/masking";
import type { Report } from "../report/model";

export interface PullRequest {
  owner: string;
  repository: string;
  number: number;
}

const MAX_ATTEMPTS = 3;
const ACCESS = { permissions: ["pull_requests"], scope: "repo" };

const userReply = z.object({ login: z.string(), type: z.string().optional() });
const commentReply = z.object({ id: z.coerce.string(), body: z.string().nullish(), user: userReply.nullish() });
type User = z.output<typeof userReply>;

/** The names go into the path of a request. */
export const pullRequestSchema = z.strictObject({
  owner: z.string().regex(/^\w[\w.-]*$/),
  repository: z.string().regex(/^(?!\.\.?$)[\w.-]+$/),
  number: z.int().positive(),
});

export function commentPlan(session: Session, pull: PullRequest, report: Report): Promise<void> {
  return keepComment(session, pull, report.targets.join(), (limit) => renderMarkdown(scrub(report), { limit }));
}

/** Replaces the previous plan, which is now out of date. Omits the error, as program output may hold secrets. */
export function commentFailure(session: Session, pull: PullRequest, stack: string): Promise<void> {
  const text = `## Plan of ${code(stack)}\n\n**There is no plan, as the run failed.** Its log has the cause.\n`;
  return keepComment(session, pull, stack, () => text);
}

/** Each stack has one comment, known by its first line. */
async function keepComment(
  session: Session,
  pull: PullRequest,
  stack: string,
  render: (limit: number) => string,
): Promise<void> {
  const marker = `<!-- pulumi-charter plan ${createHash("sha256").update(stack).digest("hex").slice(0, 16)} -->`;
  const body = `${marker}\n${render(MAX_MARKDOWN - marker.length - 1)}`;
  const api = session.client(undefined, { org: pull.owner });
  for (let attempt = 1; ; attempt++) {
    try {
      await write(api, pull, marker, body);
      return;
    } catch (error) {
      if (!(error instanceof CharterError)) throw error;
      if (attempt === MAX_ATTEMPTS || !(error instanceof ApiError && error.unclear)) {
        const { message } = await explainRefusal(error, { api, access: ACCESS, writing: true });
        throw new CharterError(`cannot comment on ${pull.owner}/${pull.repository}#${pull.number}: ${message}`);
      }
    }
    // The comment may have been created despite the error, so the next attempt searches for it again.
    await session.runtime.clock.sleep(1000 * attempt);
  }
}

async function write(api: Client, pull: PullRequest, marker: string, body: string): Promise<void> {
  const issues = path`/repos/${pull.owner}/${pull.repository}/issues`;
  const comments = `${issues}/${pull.number}/comments`;
  const marked = (await api.list(comments, commentReply)).filter((comment) => comment.body?.startsWith(marker));
  // Anyone can copy the marker, and could then rewrite a plan that we put into their comment.
  const isUs = marked.length > 0 ? await identify(api) : undefined;
  const ours = marked.find(({ user }) => user && isUs?.(user));
  if (!ours) await api.post(comments, { body });
  else if (ours.body !== body) await api.patch(issues + path`/comments/${ours.id}`, { body });
}

async function identify(api: Client): Promise<(user: User) => boolean> {
  if (api.settings.token === undefined) {
    const { slug } = await api.get("/app", z.object({ slug: z.string() }), { auth: "app" });
    return ({ login }) => login === `${slug}[bot]`;
  }
  // An installation token, such as a workflow's own, cannot look up its own account.
  const self = await unless([403, 404], api.get("/user", userReply));
  return (user) => (self ? user.login === self.login : user.type === "Bot");
}
