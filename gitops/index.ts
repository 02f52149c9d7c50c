export { CharterError } from "../api/errors";
export type { AccessEntry, AccessWay } from "../resources/access-review";
export { access, type AccessOptions } from "./access";
export { audit, type AuditOptions } from "./audit";
export { drift, type DriftOptions } from "./drift";
export type { Limit } from "./options";
export { plan, type PlanOptions } from "./plan";
export type { PullRequest } from "./plan/comment";
export type { ProgressEvent } from "./progress";
export { formatReport, type Format, type FormatOptions } from "./report";
export type { AccessReport } from "./report/access";
export type {
  JsonChange as Change,
  JsonFinding as Finding,
  JsonNotChecked as NotChecked,
  JsonReport as Report,
} from "./report/json";
export type { Author, Level, Rule, Status } from "./report/model";
export { sync, type SyncOptions } from "./sync";
