import type { Dialect, Edition, Plan } from "../core/options";
import type { Snapshot } from "../core/state";
import type { Gap } from "../model/copy";

/** A request that read from another server, and what that server answered. */
export interface RecordedReply {
  method: string;
  /** Percent-encoded, below the base URL. */
  path: string;
  /** Without the parameters for paging. */
  query?: Record<string, string>;
  /** The body of the request. For `/graphql` it is the query with its variables. */
  sent?: unknown;
  status: number;
  /** In the server's dialect. All pages of a list are joined into one. */
  body?: unknown;
}

/** A path that could not be read. With neither `reason` nor `answer`, the server lacks the operation. */
export interface UnreadPath extends Pick<Gap, "path" | "reason" | "answer"> {
  /** Only this path is unread. By default, so is the whole list or setting that it is a part of. */
  exact?: boolean;
}

/** What was read from one server. */
export interface Recording {
  /** The server's time, in milliseconds since 1970. */
  now: number;
  dialect: Dialect;
  edition?: Edition;
  plan?: Plan;
  /** Whether the server has GraphQL, if that was found out. */
  graphql?: boolean;
  /** Slugs. The API does not name an organization's enterprise, so the first of these is taken for it. */
  enterprises?: string[];
  /** Former names that still redirect to a repository. */
  formerNames?: { repositoryId: number; name: string }[];
  replies: RecordedReply[];
  unread?: UnreadPath[];
}

/** A reply that the sandbox could not turn into state. `reason` is a sentence that quotes no value of the reply. */
export interface RejectedReply {
  path: string;
  reason: string;
}

export interface RecordedSnapshot {
  snapshot: Snapshot;
  rejected: RejectedReply[];
}
