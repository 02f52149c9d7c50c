import { z } from "zod";
import { path } from "../../../api/path";
import { defineDataSource, idArgument, record, type CallAccess } from "../../../provider/call";
import { field } from "../../../provider/fields";
import { flag, repository, text } from "../../records";
import { instant } from "./instant";

export const notificationAccess: CallAccess = { permissions: [], scope: "notifications", takes: ["classic"] };

const thread = record(
  "NotificationThread",
  {
    id: text,
    subject: record("NotificationSubject", { title: text, type: text }, { url: text, latestCommentUrl: text }),
    reason: text.describe("Why the user was notified, such as `mention`, `review_requested` or `subscribed`."),
    unread: flag,
    updatedAt: text,
  },
  { repository, lastReadAt: text, url: text, subscriptionUrl: text },
);

export const listNotifications = defineDataSource({
  name: "listNotifications",
  description: "The notifications of the token's user, newest first.",
  scope: "global",
  access: notificationAccess,
  args: {
    all: field(z.boolean().optional(), "Include notifications that are already read."),
    participating: field(z.boolean().optional(), "Only those in which the user takes part or is mentioned."),
    since: field(instant.optional(), "Only those updated after this time."),
    before: field(instant.optional(), "Only those updated before this time."),
  },
  constraints: [
    ({ since = "", before = "" }) =>
      Date.parse(since) >= Date.parse(before) && { field: "before", reason: "must be later than since" },
  ],
  path: () => "/notifications",
  query: ["all", "participating", "since", "before"],
  paged: { perPage: 50 },
  result: z.array(thread),
});

export const getNotificationThread = defineDataSource({
  name: "getNotificationThread",
  description: "One notification of the token's user.",
  scope: "global",
  access: notificationAccess,
  args: { threadId: field(idArgument, "The `id` of a listed notification.") },
  path: ({ threadId }) => path`/notifications/threads/${threadId}`,
  result: thread,
});
