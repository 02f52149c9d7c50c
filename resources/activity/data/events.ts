import { z } from "zod";
import { path } from "../../../api/path";
import { defineDataSource, record } from "../../../provider/call";
import { count, flag, text } from "../../records";

const actor = record(
  "EventActor",
  {},
  { id: count, login: text, displayLogin: text, gravatarId: text, url: text, avatarUrl: text },
);

const event = record(
  "ActivityEvent",
  { id: text },
  {
    type: text.describe("Such as `PushEvent` or `WatchEvent`."),
    actor,
    org: actor,
    repo: record("EventRepository", {}, { id: count, name: text, url: text }),
    payload: z.record(z.string(), z.unknown()).describe("Depends on the event type, and keeps the API's field names."),
    public: flag,
    createdAt: text,
  },
);

const WINDOW = "\n\nNewest first: at most 300 events, from the last 30 days. An event can take six hours to appear.";

const stream = { access: { permissions: [] }, auth: "optional" as const, paged: true as const, result: z.array(event) };

export const listPublicEvents = defineDataSource({
  name: "listPublicEvents",
  description: `All public events on GitHub.${WINDOW}`,
  ...stream,
  scope: "global",
  path: () => "/events",
});

export const listNetworkEvents = defineDataSource({
  name: "listNetworkEvents",
  description: `The public events of a repository and its forks.${WINDOW}`,
  ...stream,
  scope: "repository",
  path: (_, { repository }) => path`/networks/${repository.owner}/${repository.name}/events`,
});

export const listOrgEvents = defineDataSource({
  name: "listOrgEvents",
  description: `The public events of an organization.${WINDOW}`,
  ...stream,
  scope: "org",
  path: (_, { root }) => `${root}/events`,
});

export const listRepoEvents = defineDataSource({
  name: "listRepoEvents",
  description: `The events of a repository, which may be private.${WINDOW}`,
  ...stream,
  scope: "repository",
  access: { permissions: ["metadata"], scope: "repo" },
  path: (_, { root }) => `${root}/events`,
});
