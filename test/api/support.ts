import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Sandbox } from "../../sandbox";
import { temporaryFolder } from "../support/command";
import type { Stack } from "../support/stack";

/** The settings that put the sandbox's App in place of its token. A scaled clock would date the JWT ahead. */
export function appSettings({ app }: Sandbox) {
  return {
    CHARTER_TOKEN: undefined,
    CHARTER_APP_ID: String(app.id),
    CHARTER_APP_PRIVATE_KEY: app.privateKey,
    CHARTER_CLOCK_SCALE: "1",
  };
}

/** A file for `--state`. */
export function stateFile(stack: Stack) {
  const file = join(temporaryFolder(), "state.json");
  writeFileSync(file, JSON.stringify(stack.export()));
  return file;
}
