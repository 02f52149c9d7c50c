import type { PollOptions } from "../../resources/activity/data/poll-options";
import { withoutStack } from "../../provider/program/errors";
import { programSession } from "../../provider/program/session";
import { dataSource } from "../calls";
import type * as lists from "../functions/activity";
import type { ActivityEvent, NotificationThread } from "../functions/results";

export type { PollOptions };

async function* pollInProgram<T>(list: string, args: unknown): AsyncGenerator<T, void> {
  try {
    const { poll } = await import("../../resources/activity/data/poll.js");
    yield* poll<T>(await dataSource(list).load(), args, programSession());
  } catch (error) {
    throw withoutStack(error);
  }
}

/**
 * The user's notifications as they arrive, for `for await`: oldest first, and a thread again only when it is updated.
 * It polls as often as the server allows, and a poll that finds nothing costs no quota. It rides out an outage of up
 * to nine polls, and runs until `signal`, `limit` or a `break` ends it.
 */
export function pollNotifications(
  args?: lists.ListNotificationsArgs & PollOptions,
): AsyncGenerator<NotificationThread, void> {
  return pollInProgram("listNotifications", args);
}

/** The public events of the whole server, each once. It polls as {@link pollNotifications} does. */
export function pollPublicEvents(args?: lists.ListPublicEventsArgs & PollOptions): AsyncGenerator<ActivityEvent, void> {
  return pollInProgram("listPublicEvents", args);
}

/** The public events of a repository and its forks, each once. It polls as {@link pollNotifications} does. */
export function pollNetworkEvents(
  args: lists.ListNetworkEventsArgs & PollOptions,
): AsyncGenerator<ActivityEvent, void> {
  return pollInProgram("listNetworkEvents", args);
}

/** The public events of an organization, each once. It polls as {@link pollNotifications} does. */
export function pollOrgEvents(args?: lists.ListOrgEventsArgs & PollOptions): AsyncGenerator<ActivityEvent, void> {
  return pollInProgram("listOrgEvents", args);
}

/** The events of a repository, each once. It polls as {@link pollNotifications} does. */
export function pollRepoEvents(args: lists.ListRepoEventsArgs & PollOptions): AsyncGenerator<ActivityEvent, void> {
  return pollInProgram("listRepoEvents", args);
}
