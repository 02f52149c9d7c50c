export { ApiError, CharterError } from "./api/errors";
export { OrgBaseline, type OrgBaselineArgs } from "./policy/baseline";
export * from "./sdk/functions";
export * from "./sdk/resources";
export { secretOrLive, type LiveInput } from "./sdk/secret-or-live";
