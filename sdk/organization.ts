import { relative, resolve, sep } from "node:path";
import * as pulumi from "@pulumi/pulumi";
import { noSuch } from "../api/suggest";
import { matchesGlob } from "../api/text";
import { DataError, filledIn, FromConfig, placeholdersIn, Problems, readOrganization } from "../datafiles";
import type { DataResource, IdOf, OrganizationData } from "../datafiles";
import type { Props } from "../provider/fields";
import { DATA_COMPONENT_TYPE } from "../provider/kind";
import { programError } from "../provider/program/errors";
import { projectFolderOf } from "../provider/project";
import * as classes from "./resources";

/** The inputs of {@link Organization}. */
export interface OrganizationArgs {
  /** The folder of the data files, from the folder of `Pulumi.yaml`. */
  from: string;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: string;
  /** Take over every object that exists already. */
  adopt?: boolean;
  /** The config keys that `fromConfig` may name, where `*` stands for any text. By default, all of the project's. */
  configKeys?: string[];
}

type ResourceClass<Instance> = new (name: string, args: never, opts?: pulumi.CustomResourceOptions) => Instance;

const INPUTS = ["from", "org", "connection", "adopt", "configKeys"];
/** The namespace of the provider's own settings, such as its token. */
const SETTINGS = "charter:";

/** Declares all that a folder of data files holds. See `docs/data-files.md`. */
export class Organization extends pulumi.ComponentResource {
  readonly #resources = new Map<string, pulumi.CustomResource>();

  constructor(name: string, args: OrganizationArgs, opts?: pulumi.ComponentResourceOptions) {
    // A bad folder must end the program before anything is declared.
    const { data, secrets } = load(name, args);
    // Relative, so that the state is the same on every machine.
    const project = projectFolderOf(process.cwd());
    const from = relative(project, resolve(project, args.from)).replaceAll(sep, "/") || ".";
    super(DATA_COMPONENT_TYPE, name, { from }, opts);
    const { org, connection, adopt } = args;
    const made = new Map<DataResource | undefined, pulumi.CustomResource>();
    for (const resource of data.resources) {
      const { kind, aliases, dependsOn, options } = resource;
      const idOf = (placeholder: IdOf): unknown => {
        const target = data.targetOf(placeholder, resource);
        const output = target?.kind.idOutput;
        return output ? Reflect.get(made.get(target) ?? {}, output) : made.get(target)?.id.apply(Number);
      };
      const inputs = filledIn(resource.inputs, (each) =>
        each instanceof FromConfig ? secrets.get(each.key) : idOf(each),
      );
      const where = { ...(kind.scope !== "instance" && { org }), connection, adopt };
      const Class = Reflect.get(classes, kind.name) as ResourceClass<pulumi.CustomResource>;
      const instance = new Class(`${name}/${resource.name}`, { ...where, ...(inputs as Props) } as never, {
        ...options,
        parent: this,
        aliases: aliases.map((alias) => ({ name: `${name}/${alias}` })),
        dependsOn: dependsOn.flatMap((other) => made.get(other) ?? []),
      });
      made.set(resource, instance);
      this.#resources.set(resource.name, instance);
    }
    this.registerOutputs({});
  }

  /** One of its resources, for code that needs its outputs or must wait for it: `get(Team, "teams/payments")`. */
  get<Instance>(type: ResourceClass<Instance>, name: string): Instance {
    const resource = this.#resources.get(name) ?? this.#resources.get(name.toLowerCase());
    if (resource instanceof type) return resource;
    const known = [...this.#resources].flatMap(([each, other]) => (other instanceof type ? each : []));
    throw programError(`In the data files, ${noSuch(type.name, name, known)}`);
  }
}

function load(
  name: string,
  args: OrganizationArgs,
): { data: OrganizationData; secrets: Map<string, pulumi.Output<string>> } {
  const problem = problemOf(args);
  if (problem) throw programError(`Organization "${name}": ${problem}`);
  try {
    const data = readOrganization(args.from, { cwd: projectFolderOf(process.cwd()) });
    return { data, secrets: secretsFor(data, args) };
  } catch (error) {
    throw error instanceof DataError ? programError(`Organization "${name}": ${error.message}`) : error;
  }
}

/** A program in JavaScript has no compiler to check these. */
function problemOf(args: Partial<Record<keyof OrganizationArgs, unknown>> | undefined): string | undefined {
  const unknown = Object.keys(args ?? {}).find((key) => !INPUTS.includes(key));
  if (unknown !== undefined) return noSuch("input", unknown, INPUTS);
  if (typeof args?.from !== "string" || args.from === "") return 'from must be the path of a folder, such as "org".';
  const { configKeys = [] } = args;
  const isList = Array.isArray(configKeys) && configKeys.every((key) => typeof key === "string");
  return isList ? undefined : "configKeys must be a list of strings.";
}

function secretsFor(
  { resources }: OrganizationData,
  { configKeys = ["*"] }: OrganizationArgs,
): Map<string, pulumi.Output<string>> {
  const secrets = new Map<string, pulumi.Output<string>>();
  const problems = new Problems();
  const config = pulumi.runtime.allConfig();
  for (const resource of resources) {
    for (const placeholder of placeholdersIn(resource.inputs)) {
      if (!(placeholder instanceof FromConfig) || secrets.has(placeholder.key)) continue;
      const { key, origin = resource.origin } = placeholder;
      const fullKey = key.includes(":") ? key : `${pulumi.getProject()}:${key}`;
      const value = config[fullKey];
      // The key is not quoted, as its author may have put the secret itself there.
      if (fullKey.startsWith(SETTINGS)) {
        problems.add(origin, "this project's config holds the provider's credentials. Give the project another name.");
      } else if (!configKeys.some((pattern) => matchesGlob(pattern, key))) {
        problems.add(origin, "the program's configKeys do not include this key. Use another, or add it there.");
      } else if (value === undefined) {
        problems.add(origin, "the stack's config lacks this key. Set it with `pulumi config set --secret`.");
      } else secrets.set(key, pulumi.secret(value));
    }
  }
  problems.throwIfAny();
  return secrets;
}
