// What the commands know of an access review.
import type * as review from "./access/review";

export * from "./access/review/model";

/** Every report loads this file, and few need the kinds that a review reads. */
export const reviewAccess: typeof review.reviewAccess = async (...args) =>
  (await import("./access/review/index.js")).reviewAccess(...args);
