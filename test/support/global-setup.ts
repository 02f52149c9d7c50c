import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { ensureDist } from "../../scripts/dist";
import { ensureEngine } from "../../scripts/engine";
import { proxyVariables } from "../../scripts/environment";

declare module "vitest" {
  export interface ProvidedContext {
    /** The folder that holds `pulumi`. */
    engine: string;
    /** A folder outside the checkout that is removed when the run ends. */
    scratch: string;
    /** Tests run without these, but npm may need them to install the tarball's dependencies. */
    proxies: Record<string, string>;
  }
}

export default async function setup(project: TestProject) {
  await ensureDist();
  project.onTestsRerun(ensureDist);
  project.provide("engine", await ensureEngine());
  project.provide("proxies", proxyVariables());
  const scratch = realpathSync(mkdtempSync(join(tmpdir(), "charter-test-")));
  project.provide("scratch", scratch);
  return () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
}
