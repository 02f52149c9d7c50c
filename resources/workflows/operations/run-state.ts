import { hasStatus } from "../../../api/errors";

/** The server answers 403 also for a run in the wrong state, which must not be blamed on the credential. */
export async function inState(needed: string, request: Promise<unknown>): Promise<void> {
  try {
    await request;
  } catch (error) {
    throw hasStatus(error, 403) && /\b(workflow|run|jobs?)\b/i.test(error.reason) ? error.withHint(needed) : error;
  }
}

export const ENDED = "If the run has not ended, wait for it or cancel it.";
