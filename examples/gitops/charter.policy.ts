import { definePolicy } from "pulumi-charter/policy";

// Merge an exception on its own, before the change that needs it.
export default definePolicy({
  version: 2,
  failOn: "medium",
  exceptions: [],
});
