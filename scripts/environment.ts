import { mkdirSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

export type Environment = Record<string, string>;

const SETTING = /^(CHARTER|GITHUB|GH|PULUMI)_/i;
const PROXY = /^(https?|all|no)_proxy$/i;

/** Whether a variable could point a run at a real server, or hand it real credentials. */
export function reachesOutside(name: string): boolean {
  return SETTING.test(name) || PROXY.test(name);
}

function inherited(keep: (name: string) => boolean): Environment {
  const kept: Environment = {};
  for (const [name, value] of Object.entries(process.env)) {
    if (value !== undefined && keep(name)) kept[name] = value;
  }
  return kept;
}

/** The proxy variables of this process, for a step that has to reach a package registry. */
export function proxyVariables(): Environment {
  return inherited((name) => PROXY.test(name));
}

/**
 * The whole environment for a `pulumi` that keeps its state and its home under `folder`, and inherits no settings.
 * `engine` is the folder that `ensureEngine` gives.
 */
export function isolatedEnvironment(engine: string, folder: string): Environment {
  const backend = join(folder, "state");
  const home = join(folder, "home");
  for (const path of [backend, home]) mkdirSync(path, { recursive: true });
  return {
    ...inherited((name) => !reachesOutside(name) && name.toUpperCase() !== "PATH"),
    PATH: [engine, dirname(process.execPath), process.env.PATH].filter(Boolean).join(delimiter),
    PULUMI_BACKEND_URL: pathToFileURL(backend).href,
    PULUMI_CONFIG_PASSPHRASE: "throwaway-passphrase",
    PULUMI_HOME: home,
    PULUMI_SKIP_UPDATE_CHECK: "true",
    PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: "true",
    PULUMI_DISABLE_REGISTRY_RESOLVE: "true",
    PULUMI_DIY_BACKEND_DISABLE_CHECKPOINT_BACKUPS: "true",
  };
}
