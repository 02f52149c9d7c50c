// What the commands know of an access review.
export { reviewAccess } from "./access/review";
export * from "./access/review/model";
