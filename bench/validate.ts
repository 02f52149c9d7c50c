import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../scripts/files";
import type { Arena } from "./arena";
import { measure } from "./measure";
import type { Results } from "./results";

const REPOSITORIES = 1000;
const TEAMS = 100;

const PRESETS = `
all:
  appliesTo: { archived: false }
  visibility: private
  deleteBranchOnMerge: true
  access: { teams: { read: [team-0] } }
  labels: { bug: { color: d73a4a }, chore: { color: 000000 } }
service:
  hasWiki: false
  workflowPermissions: { defaultWorkflowPermissions: read }
  branchProtection: { main: {} }
  variables: { REGION: eu-west-1 }
`;

const repositoryFile = (index: number): string => `extends: service
description: Service number ${index}
topics: [service, group-${index % 10}]
access:
  teams: { write: [team-${1 + (index % (TEAMS - 1))}] }
environments:
  production: { reviewers: { teams: [team-0] } }
secrets:
  DEPLOY_KEY: { fromConfig: deployKey${index} }
`;

function writeOrganization(folder: string): void {
  const write = (file: string, text: string): void => writeFileSync(join(folder, file), text);
  const peopleOf = (team: number): string[] => Array.from({ length: 10 }, (_, index) => `user-${team}-${index}`);
  const teams = Array.from({ length: TEAMS }, (_, team) => team);
  for (const each of ["repos", "teams"]) mkdirSync(join(folder, each));
  write("org.yaml", `members: [${teams.flatMap(peopleOf).join(", ")}]\n`);
  write("presets.yaml", PRESETS);
  for (const team of teams) write(`teams/team-${team}.yaml`, `members: [${peopleOf(team).join(", ")}]\n`);
  for (let index = 0; index < REPOSITORIES; index++) write(`repos/service-${index}.yaml`, repositoryFile(index));
}

export async function validate(arena: Arena, results: Results): Promise<void> {
  const folder = arena.folder();
  writeOrganization(folder);
  const sandbox = await arena.sandbox();
  const args = [join(ROOT, "dist", "cli", "main.js"), "validate", folder];
  const taken = await results.race("Validate 1,000 repositories", {
    "charter validate": () => measure(sandbox, { program: process.execPath, args, env: sandbox.env }),
  });
  results.atMost("Validate 1,000 repositories, seconds", taken["charter validate"].seconds, 2);
}
