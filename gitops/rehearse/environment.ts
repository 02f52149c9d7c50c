import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Environment } from "../../api/settings";
import { SERVER_VARIABLE } from "./connections";

const OUTSIDE_VARIABLE = /^((GITHUB|GH)_(ENTERPRISE_)?TOKEN|GITHUB_API_URL|PULUMI_(?!NODEJS_).*)$/i;

/** The user's environment without the real servers, credentials and backend, and with Pulumi kept inside `folder`. */
export function rehearsalEnvironment(real: Environment, settings: Environment, folder: string): Environment {
  const kept = Object.entries(real).filter(([name]) => !SERVER_VARIABLE.test(name) && !OUTSIDE_VARIABLE.test(name));
  const noProxy = [real.no_proxy ?? real.NO_PROXY, "127.0.0.1"].filter(Boolean).join(",");
  return {
    ...Object.fromEntries(kept),
    ...settings,
    no_proxy: real.no_proxy === "*" ? "*" : noProxy,
    NODE_OPTIONS: `${real.NODE_OPTIONS ?? ""} --require ${JSON.stringify(join(__dirname, "guard.js"))}`,
    PULUMI_BACKEND_URL: pathToFileURL(folder).href,
    // The passphrase is not stored, so the secrets in a folder that is left behind cannot be read.
    PULUMI_CONFIG_PASSPHRASE: randomBytes(32).toString("hex"),
    // With a home of its own, and no downloads, the engine has no other provider to call.
    PULUMI_HOME: join(folder, "home"),
    PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
    PULUMI_SKIP_UPDATE_CHECK: "true",
    PULUMI_SKIP_CHECKPOINTS: "true",
  };
}
