import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Sandbox } from "../../../sandbox";
import { peerProject } from "../../../scripts/peer";
import { run, succeeded } from "../../../scripts/process";
import { temporaryFolder } from "../../support/command";
import { confinedTo } from "./proxy";

export interface TerraformResource {
  /** Such as `github_team.payments`. */
  address: string;
  /** In Terraform's JSON syntax. */
  config: object;
  /** Arguments that count only at creation, and that an import therefore cannot read. */
  atCreation?: object;
  /** What imports the object that we made. */
  id: string | (() => Promise<string | number>);
}

async function project(sandbox: Sandbox, resources: TerraformResource[], imports?: object[]) {
  const byType: Record<string, object> = {};
  for (const { address, config, atCreation } of resources) {
    const [type, name] = address.split(".") as [string, string];
    byType[type] = { ...byType[type], [name]: { ...config, ...(!imports && atCreation) } };
  }
  const folder = temporaryFolder();
  const { program, cwd, env } = await peerProject(folder, sandbox, byType, { write_delay_ms: 1 });
  const options = { cwd, env: { ...env, ...(await confinedTo(sandbox)) } };
  if (imports) writeFileSync(join(folder, "imports.tf.json"), JSON.stringify({ import: imports }));
  return async (...args: string[]) => {
    const result = await run(program, [...args, "-no-color"], options);
    // An error would be lost behind the long plan, or behind the one line of the configuration.
    return succeeded(`tofu ${args.join(" ")}`, {
      ...result,
      output: (result.stderr || result.stdout).replace(/^ +1: .*/gm, ""),
    }).stdout;
  };
}

/** A project that creates the resources. */
export function terraformCreating(sandbox: Sandbox, resources: TerraformResource[]) {
  return project(sandbox, resources);
}

/** A project that imports them. */
export async function terraformImporting(sandbox: Sandbox, resources: TerraformResource[]) {
  const imports = resources.map(async ({ address, id }) => ({
    to: address,
    id: typeof id === "string" ? id : String(await id()),
  }));
  return project(sandbox, resources, await Promise.all(imports));
}
