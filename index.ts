export { ApiError, CharterError } from "./api/errors";
export * from "./sdk/functions";
export * from "./sdk/resources";
