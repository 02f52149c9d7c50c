export { definePolicy, type Exception, type PolicyFile, type TokenRule } from "./format";
export type { ObjectKind, ObjectOf } from "./objects";
export { defineRule, type Area, type Extent, type Rule, type RuleContext, type Severity, type Verdict } from "./rule";
export { shippedRules } from "./rules";
