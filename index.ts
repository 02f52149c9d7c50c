export { ApiError, CharterError } from "./api/errors";
export { OrgBaseline, type OrgBaselineArgs } from "./policy/baseline";
import type { Branch as BranchResult } from "./sdk/functions";
import { Branch as BranchResource } from "./sdk/resources";

export * from "./sdk/functions";
export * from "./sdk/resources";
export { secretOrLive, type LiveInput } from "./sdk/secret-or-live";

// As a type, `Branch` has meant the result of `getBranch` since the first release.
export const Branch = BranchResource;
export type Branch = BranchResult;
export type { BranchResource };
