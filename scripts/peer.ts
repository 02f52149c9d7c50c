import { readdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { condaPackage } from "./conda";
import type { Environment } from "./environment";

/** The release that the figures in docs/performance.md were taken with. */
const PROVIDER = "terraform-provider-github=5.45.0";

export interface PeerProject {
  program: string;
  cwd: string;
  env: Environment;
}

/** Writes an OpenTofu project for terraform-provider-github into `folder`. `resource` is in Terraform's JSON syntax. */
export async function peerProject(
  folder: string,
  server: { url: string; token: string },
  resource: object,
  settings: object = {},
): Promise<PeerProject> {
  const [tofu, prefix] = [await condaPackage("opentofu"), await condaPackage(PROVIDER)];
  const binary = readdirSync(prefix, { recursive: true, encoding: "utf8" }).find(
    (path) => basename(path).startsWith("terraform-provider-github") && !/^conda-meta/.test(path),
  );
  if (!binary) throw new Error(`${prefix} holds no provider.`);
  const overrides = `"integrations/github" = ${JSON.stringify(dirname(join(prefix, binary)))}`;
  const configFile = join(folder, "tofurc");
  writeFileSync(configFile, `provider_installation {\n  dev_overrides {\n    ${overrides}\n  }\n}\n`);
  const main = {
    terraform: { required_providers: { github: { source: "integrations/github" } } },
    provider: {
      github: { base_url: `${new URL(server.url).origin}/`, token: server.token, owner: "acme", ...settings },
    },
    resource,
  };
  writeFileSync(join(folder, "main.tf.json"), JSON.stringify(main));
  const env = { HOME: folder, TF_CLI_CONFIG_FILE: configFile, TF_IN_AUTOMATION: "1", CHECKPOINT_DISABLE: "1" };
  return { program: join(tofu, "bin", "tofu"), cwd: folder, env };
}
