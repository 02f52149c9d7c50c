import { defineConfig } from "vitest/config";

const SECOND = 1000;
const setupFiles = ["scripts/clear-environment.ts", "test/description/record.ts"];
// Keeps compiled modules between runs.
const experimental = { fsModuleCache: true };

export default defineConfig({
  test: {
    // By default one core is left idle, which on a two-core machine is half of it.
    maxWorkers: "100%",
    globalSetup: ["test/description/recordings.ts"],
    projects: [
      {
        test: {
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: ["test/engine/**"],
          setupFiles,
          experimental,
          testTimeout: 30 * SECOND,
          hookTimeout: 30 * SECOND,
        },
      },
      {
        test: {
          name: "engine",
          include: ["test/engine/**/*.test.ts"],
          setupFiles,
          experimental,
          globalSetup: ["test/support/global-setup.ts"],
          testTimeout: 300 * SECOND,
          hookTimeout: 300 * SECOND,
        },
      },
    ],
  },
});
