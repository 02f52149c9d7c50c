/** Everything that a file of routes needs. */
export type { Context } from "./core/context";
export { timestamp } from "./core/clock";
export { DERIVED, STAMPS, intake, type Intake, type IntakeOptions } from "./core/intake";
export { isCloud } from "./core/options";
export type { PageOptions } from "./core/paging";
export { Refusal, Reply, found, invalid, notFound, raw, redirect, refuse, reply } from "./core/reply";
export { ANYONE, APPS, CLASSIC, TOKENS, route, type Access, type Handler, type Route } from "./core/route";
export { slice, task, type Slice, type World } from "./core/state";
export { defineSwitch } from "./core/switches";
export * from "./model/accounts";
export { WITHHELD } from "./model/copy";
export * from "./model/environments";
export * from "./model/format";
export * from "./model/tokens";
