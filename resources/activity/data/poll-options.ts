// Apart from the poller, so that the published types do not pull in those of zod.
export interface PollOptions {
  /** Ends the loop, without an error, also in the middle of a wait or a request. */
  signal?: AbortSignal;
  /** Leave out what is there at the first poll. */
  skipExisting?: boolean;
  /** Poll less often than the server allows. It is never polled more often. */
  intervalSeconds?: number;
}
