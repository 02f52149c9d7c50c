// Written by `npm run generate` from the schemas. Change those, not this file.
export * from "./secrets";
export * from "./webhooks";
export * from "./teams";
export * from "./code-security";
export * from "./permissions";
export * from "./runners";
export * from "./workflows";
export * from "./contents";
export * from "./migrations";
export * from "./instance";
export * from "./access";
export * from "./apps";
export * from "./members";
export * from "./organization";
export * from "./pages";
export * from "./protection";
export * from "./repositories";
