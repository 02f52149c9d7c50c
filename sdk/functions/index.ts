// Written by `npm run generate` from the schemas. Change those, not this file.
export * from "../extras";
export * from "./activity";
export * from "./advisories";
export * from "./apps";
export * from "./code-security";
export * from "./contents";
export * from "./instance";
export * from "./members";
export * from "./migrations";
export * from "./organization";
export * from "./runners";
export * from "./secrets";
export * from "./teams";
export * from "./tokens";
export * from "./webhooks";
export * from "./workflows";
export * from "./results";
