// Deploys the root Pulumi.yaml to a sandbox, changes things by hand, repairs the drift, and onboards a team.
import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Sandbox, startSandbox } from "../../sandbox";
import { ensureEngine } from "../engine";
import { isolatedEnvironment } from "../environment";
import { ROOT } from "../files";
import { runScript } from "../process";
import { Stage } from "./stage";

const SECRET = "/orgs/acme/actions/secrets/DEPLOY_KEY";
const DRIFT_FOUND = 2;

async function meddle(sandbox: Sandbox, stage: Stage): Promise<void> {
  // Stamps have whole seconds, and may be rounded up.
  sandbox.clock.advance(3000);
  await sandbox.setSecret(SECRET, "typed in by hand");
  stage.note("The secret DEPLOY_KEY is overwritten.");
  await sandbox.call("PATCH", "/orgs/acme/actions/variables/REGION", { value: "us-east-1" });
  stage.note("The variable REGION is set to us-east-1.");
  await sandbox.call("DELETE", "/orgs/acme/teams/payments/external-groups");
  stage.note("The team payments is unlinked from its group.");
}

async function onboard(sandbox: Sandbox, stage: Stage): Promise<void> {
  sandbox.addMember("team-lead");
  sandbox.addUser("new-hire", { installApp: false });
  await stage.quietly(["config", "set", "onboarding", "true"]);
  stage.note("The program now includes examples/tour/onboarding.ts.");
  await stage.charter(["plan"]);
  await stage.pulumi(["up", "--yes", "--skip-preview", "--suppress-outputs"]);
  sandbox.acceptInvitation("new-hire");
  const { body } = await sandbox.call("GET", "/repos/acme/ledger/collaborators/new-hire/permission");
  const { permission } = body as { permission?: string };
  if (permission !== "write") throw new Error("The sandbox does not give new-hire the declared access.");
  stage.note("new-hire accepts the invitation, and can write to ledger.");
}

async function tour(sandbox: Sandbox, stage: Stage, stack: string): Promise<void> {
  const deployKey = randomBytes(16).toString("hex");
  stage.chapter(`Deploy examples/tour to a sandbox at ${sandbox.url}`);
  await stage.quietly(["stack", "init", stack]);
  await stage.quietly(["config", "set", "--secret", "deployKey"], deployKey);
  await stage.quietly(["config", "set", "--secret", "webhookSecret"], randomBytes(16).toString("hex"));
  await stage.pulumi(["up", "--yes", "--skip-preview"]);

  stage.chapter("Change things behind Pulumi's back");
  await meddle(sandbox, stage);

  stage.chapter("Find the drift");
  await stage.charter(["drift", "--no-cache"], DRIFT_FOUND);
  await stage.pulumi(["refresh", "--yes", "--skip-preview", "--diff", "--suppress-outputs"]);

  stage.chapter("Repair it");
  await stage.pulumi(["up", "--yes", "--skip-preview", "--suppress-outputs"]);
  await stage.charter(["drift", "--no-cache"]);
  if (sandbox.secretValue(SECRET) !== deployKey) throw new Error("The sandbox does not hold the declared secret.");
  stage.note("The sandbox opens DEPLOY_KEY to the declared value.");

  stage.chapter("Onboard a team");
  await onboard(sandbox, stage);

  stage.chapter("Clean up");
  await stage.pulumi(["destroy", "--yes", "--skip-preview", "--suppress-outputs"]);
  stage.note(`The repository ${sandbox.repository("ledger").name} stays: a destroy deletes no code.`);
  stage.note(`That took ${sandbox.requests.length} requests, all to the sandbox.`);
}

runScript(async () => {
  const engine = await ensureEngine();
  const sandbox = await startSandbox({ roundStamps: true });
  const scratch = mkdtempSync(join(tmpdir(), "charter-tour-"));
  const stack = `demo${process.pid}`;
  const env = {
    ...isolatedEnvironment(engine, scratch),
    ...sandbox.env,
    PULUMI_STACK: stack,
    PULUMI_NODEJS_TRANSPILE_ONLY: "true",
  };
  // Ctrl-C reaches the running command too. Its failure leads to the clean-up.
  process.on("SIGINT", () => undefined);
  try {
    await tour(sandbox, new Stage(engine, env), stack);
  } finally {
    await sandbox.close();
    for (const path of [scratch, join(ROOT, `Pulumi.${stack}.yaml`)]) rmSync(path, { recursive: true, force: true });
  }
});
