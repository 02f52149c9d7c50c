export { ApiError, CharterError } from "./api/errors";
export { OrgBaseline, type OrgBaselineArgs } from "./policy/baseline";
import type { Branch as BranchResult, BranchProtection as BranchProtectionResult } from "./sdk/functions";
import { Branch as BranchResource, BranchProtection as BranchProtectionResource } from "./sdk/resources";

export * from "./sdk/functions";
export { Organization, type OrganizationArgs } from "./sdk/organization";
export * from "./sdk/resources";
export { secretOrLive, type LiveInput } from "./sdk/secret-or-live";

// As types, `Branch` and `BranchProtection` have meant results of `getBranch` since the first release.
export const Branch = BranchResource;
export type Branch = BranchResult;
export const BranchProtection = BranchProtectionResource;
export type BranchProtection = BranchProtectionResult;
export type { BranchProtectionResource, BranchResource };
