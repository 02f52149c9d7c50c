import { defineConfig } from "vitest/config";

const SECOND = 1000;
const setupFiles = ["scripts/clear-environment.ts", "test/description/record.ts"];
// Keeps compiled modules between runs.
const experimental = { fsModuleCache: true };

/** Folders of test/ that run the real `pulumi`. */
const ON_THE_ENGINE = ["engine", "package"];
/** Those that run any other program. The last two install tools, and `npm test` leaves them out. */
const WITH_PROGRAMS = [...ON_THE_ENGINE, "conformance"];

export default defineConfig({
  test: {
    // By default one core is left idle, which on a two-core machine is half of it.
    maxWorkers: "100%",
    projects: [
      {
        test: {
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: WITH_PROGRAMS.map((name) => `test/${name}/**`),
          setupFiles,
          experimental,
          // Loading the sandbox and the schemas anew for each file would take two minutes.
          isolate: false,
          globalSetup: ["test/description/recordings.ts"],
          testTimeout: 30 * SECOND,
          hookTimeout: 30 * SECOND,
        },
      },
      ...WITH_PROGRAMS.map((name) => ({
        test: {
          name,
          include: [`test/${name}/**/*.test.ts`],
          setupFiles,
          experimental,
          globalSetup: ON_THE_ENGINE.includes(name) ? ["test/support/global-setup.ts"] : [],
          testTimeout: 600 * SECOND,
          hookTimeout: 600 * SECOND,
        },
      })),
    ],
  },
});
