import { basename, resolve } from "node:path";
import type { Command } from "commander";
import { projectName, scaffold, type ProjectOptions } from "../../gitops/project/scaffold";
import { packageSource } from "../../gitops/project/source";
import { requireFolder, shellWord, writeProject } from "../../gitops/project/write";
import { addProjectFlags, withFlagNames } from "../flags";

const SETTINGS = `# These point to \`npx charter sandbox\`. For a real server, remove them, set CHARTER_BASE_URL, CHARTER_ORG
# and CHARTER_TOKEN, and start a new stack.
config:
  charter:baseUrl:
    value: http://127.0.0.1:4010
  charter:org:
    value: acme
  charter:token:
    value: sandbox-token
`;

const PROGRAM = `import * as pulumi from "@pulumi/pulumi";
import * as charter from "pulumi-charter";

const config = new pulumi.Config();

const region = new charter.OrgVariable("region", {
  name: "REGION",
  value: "eu-west-1",
  visibility: "all",
});

new charter.OrgSecret("deploy-key", {
  name: "DEPLOY_KEY",
  // pulumi config set --secret deployKey
  value: config.getSecret("deployKey") ?? "a placeholder",
  visibility: "selected",
  repositories: ["web", "api"],
});

export const organization = region.org;
`;

function init(folder: string, flags: ProjectOptions): void {
  requireFolder(folder);
  const project = scaffold({
    name: projectName(basename(resolve(folder))),
    description: "An organization as code",
    source: packageSource(flags.package),
    settings: SETTINGS,
  });
  writeProject(folder, { ...project, "index.ts": PROGRAM }, flags.force);
  console.log(`Wrote a project that is aimed at the sandbox. Next:

  cd ${shellWord(folder)}
  npm install
  npx charter sandbox &
  pulumi stack init dev
  pulumi up
  npx charter drift --unmanaged --all --repos`);
  if (process.env.CHARTER_BASE_URL?.trim()) {
    console.error("CHARTER_BASE_URL is set, and outranks the project: `pulumi up` will go to that server.");
  }
}

export function configure(command: Command): void {
  command
    .description("Write a small Pulumi project, aimed at the sandbox until it is given a server.")
    .argument("<folder>", "where to write it");
  addProjectFlags(command).action((folder: string, flags: ProjectOptions) => withFlagNames(() => init(folder, flags)));
}
