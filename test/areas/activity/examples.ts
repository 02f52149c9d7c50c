import { expect } from "vitest";
import type { Sandbox } from "../../../sandbox";
import type { Example, Examples } from "../../support/calls";
import { pushFile } from "../../support/contents";
import { served } from "../../support/sandbox";

const titlesOf = (threads: any[]) => threads.map(({ subject }) => subject.title);

const PUBLIC = ["PushEvent acme/web", "WatchEvent acme/web"];

function afterPushes(args: object, expected: string[]): Example {
  return {
    async args(sandbox: Sandbox) {
      for (const repository of ["web", "api"]) await pushFile(sandbox, repository, "new.txt", "new");
      return { ...args };
    },
    check(events) {
      expect(events.map(({ type, repo }: any) => `${type} ${repo.name}`)).toEqual(expected);
      expect(events[0]).toMatchObject({ actor: { gravatarId: "" }, payload: { ref: "refs/heads/main" } });
    },
  };
}

export const examples: Examples = {
  searchCode: {
    args: { q: "welcome org:acme extension:js", textMatches: true },
    check({ items, ...summary }) {
      expect(summary).toEqual({ totalCount: 1, incompleteResults: false, capped: false });
      expect(items).toMatchObject([{ path: "src/index.js", repository: { fullName: "acme/web" } }]);
      const [{ fragment, matches }] = items[0].textMatches;
      expect(fragment.slice(...matches[0].indices)).toBe("Welcome");
    },
  },
  searchIssues: [
    {
      args: { q: "deploy is:issue repo:acme/web" },
      check({ items }) {
        expect(items).toMatchObject([{ number: 2, labels: [{ name: "bug" }] }]);
        expect(items[0].textMatches).toBeUndefined();
      },
    },
    {
      args: { q: '"deploy key" OR label:security', textMatches: true },
      check: ({ items }) =>
        expect(items).toMatchObject([
          { pullRequest: {}, textMatches: [{ property: "title" }, { property: "body" }] },
          { state: "closed" },
        ]),
    },
  ],
  listNotifications: [
    { check: (threads) => expect(threads).toHaveLength(3) },
    {
      args: { participating: true },
      check: (threads) => expect(titlesOf(threads)).toEqual(["Login fails after a deploy", "Rotate the deploy key"]),
    },
  ],
  getNotificationThread: {
    args: { threadId: "1" },
    check: (thread) =>
      expect(thread).toMatchObject({ id: "1", subject: { type: "PullRequest" }, repository: { name: "web" } }),
  },
  markNotificationsRead: {
    async check(result, sandbox) {
      expect([result, await served(sandbox, "/notifications")]).toEqual([{ finished: true }, []]);
      expect(await served(sandbox, "/notifications?all=true")).toHaveLength(3);
    },
  },
  listPublicEvents: afterPushes({}, PUBLIC),
  listNetworkEvents: afterPushes({ repository: "web" }, PUBLIC),
  listOrgEvents: afterPushes({}, PUBLIC),
  listRepoEvents: afterPushes({ repository: "api" }, ["PushEvent acme/api"]),
};
