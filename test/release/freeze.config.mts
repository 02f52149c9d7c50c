import { defineConfig } from "vitest/config";

// Apart from the main configuration, so that no run of the tests ever writes a fixture.
export default defineConfig({
  test: {
    include: ["test/release/freeze.ts"],
    setupFiles: ["scripts/clear-environment.ts"],
    globalSetup: ["test/support/global-setup.ts"],
    testTimeout: 900_000,
  },
});
