export { ApiError, CharterError } from "./api/errors";
export * from "./sdk/functions";
export * from "./sdk/resources";
export { secretOrLive, type LiveInput } from "./sdk/secret-or-live";
