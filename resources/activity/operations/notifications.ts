import { z } from "zod";
import { instant } from "../data/instant";
import { notificationAccess } from "../data/notifications";
import { flag, text } from "../../records";
import { defineOperation, inSnakeCase, record } from "../../../provider/call";
import { field } from "../../../provider/fields";

const note = { message: text };

export const markNotificationsRead = defineOperation({
  name: "markNotificationsRead",
  description: "Marks the notifications of the token's user as read.",
  scope: "global",
  access: notificationAccess,
  destructive: true,
  args: {
    lastReadAt: field(instant.optional(), "Those updated after this time stay unread. Defaults to now."),
    read: field(z.boolean().optional(), "The state to give them. Defaults to read."),
  },
  result: record(
    "NotificationMarking",
    { finished: flag.describe("False if there are so many that GitHub marks them in the background.") },
    note,
  ),
  async run(args, context) {
    const reply = await context.request("PUT", "/notifications", inSnakeCase(args, ["lastReadAt", "read"]));
    return { finished: reply.status !== 202, ...context.parse(reply, z.object(note).partial().optional()) };
  },
});
