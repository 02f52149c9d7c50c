import { basename, resolve } from "node:path";
import { Option, type Command } from "commander";
import { projectName, scaffold, type Files, type ProjectOptions } from "../../gitops/project/scaffold";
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
  value: config.requireSecret("deployKey"),
  visibility: "selected",
  repositories: ["web", "api"],
});

export const organization = region.org;
`;

const DATA_FILES: Files = {
  "index.ts": `import * as charter from "pulumi-charter";

new charter.Organization("org", { from: "org" });
`,
  "org/org.yaml": `version: 1
variables:
  REGION: { value: eu-west-1, visibility: all }
secrets:
  DEPLOY_KEY: { fromConfig: deployKey, visibility: selected, repositories: [ledger] }
`,
  "org/presets.yaml": `service:
  visibility: private
  deleteBranchOnMerge: true
`,
  "org/teams/accounting.yaml": `description: Owns the ledger
privacy: closed
`,
  "org/repos/ledger.yaml": `extends: service
description: The ledger
access:
  teams: { write: [accounting] }
`,
};

const FORMATS = { typescript: { "index.ts": PROGRAM }, yaml: DATA_FILES };

type InitFlags = ProjectOptions & { format: keyof typeof FORMATS };

/** Each command has a line of its own and no comment, which not every shell takes at its prompt. */
function nextSteps(folder: string): string {
  return `Wrote a project that is aimed at the sandbox. Run these one at a time.

Install the packages, and start the sandbox:
  cd ${shellWord(folder)}
  npm install
  npx charter sandbox &

Keep Pulumi's state in this folder. To use a backend that you are logged in to, skip this:
  pulumi login file://.

Type a new passphrase for the stack's secrets. It is not shown, and each new shell needs it again:
  read -rs PULUMI_CONFIG_PASSPHRASE && export PULUMI_CONFIG_PASSPHRASE

Create a stack, and type a value for the secret DEPLOY_KEY:
  pulumi stack init dev
  pulumi config set --secret deployKey

Deploy, and compare the stack with the server:
  pulumi up
  npx charter drift`;
}

function init(folder: string, flags: InitFlags): void {
  requireFolder(folder);
  const project = scaffold({
    name: projectName(basename(resolve(folder))),
    description: "An organization as code",
    source: packageSource(flags.package),
    settings: SETTINGS,
  });
  const ignored = `${project[".gitignore"] ?? ""}.pulumi/\n`;
  writeProject(folder, { ...project, ".gitignore": ignored, ...FORMATS[flags.format] }, flags.force);
  console.log(nextSteps(folder));
  if (process.env.CHARTER_BASE_URL?.trim()) {
    console.error("CHARTER_BASE_URL is set, and outranks the project: `pulumi up` will go to that server.");
  }
}

export function configure(command: Command): void {
  command
    .description("Write a small Pulumi project, aimed at the sandbox until it is given a server.")
    .argument("<folder>", "where to write it")
    .addOption(
      new Option("--format <name>", "a program, or data files").choices(Object.keys(FORMATS)).default("typescript"),
    );
  addProjectFlags(command).action((folder: string, flags: InitFlags) => withFlagNames(() => init(folder, flags)));
}
