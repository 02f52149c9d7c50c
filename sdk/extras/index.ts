// Public functions that are written by hand, as no schema describes them.
export * from "./activity";
export * from "./webhooks";
