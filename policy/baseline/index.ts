import * as pulumi from "@pulumi/pulumi";
import { messageOf, unless } from "../../api/errors";
import { noSuch } from "../../api/suggest";
import type { Props } from "../../provider/fields";
import { planOf, type Plan } from "../../provider/plans";
import { programError } from "../../provider/program/errors";
import { isMocked } from "../../provider/program/mocks";
import { programSession } from "../../provider/program/session";
import * as sdk from "../../sdk/resources";
import { isPlainObject, protectDefaultBranches } from "./default-branches";
import { fit, PART_KINDS } from "./parts";
import { OPTIONAL_PRESETS, PRESETS, type BaselineParts, type DefaultBranches, type PartName } from "./presets";

/** A part takes inputs of its resource, over those of the preset. `false` leaves out a part, and `null` a field. */
type Override<Inputs> = { [Field in keyof Inputs]: Inputs[Field] | null } | false;
type Overrides = {
  [Part in keyof BaselineParts]?: Override<BaselineParts[Part]> | (Part extends "memberPrivileges" ? true : never);
};

/** The inputs of {@link OrgBaseline}. */
export interface OrgBaselineArgs extends Overrides {
  /** @default "recommended" */
  preset?: keyof typeof PRESETS;
  /**
   * Protects every default branch with a ruleset. It is left out unless it is given, and `true` takes the preset's
   * rules. Those that you give are laid over them, and `false` turns one off.
   */
  defaultBranches?: Override<DefaultBranches> | true;
  /** Repositories that do not get the code security configuration. */
  exceptRepositories?: pulumi.Input<pulumi.Input<string | number>[]>;
  /** The organization. Defaults to the `org` setting. */
  org?: pulumi.Input<string>;
  /** The name of a second server or credential in the settings. */
  connection?: string;
  /** Take over a configuration of the same name and its attachment, and a ruleset of the same name. */
  adopt?: pulumi.Input<boolean>;
}

const PARTS = Object.keys(PART_KINDS) as PartName[];
const OPTIONAL_PARTS = ["memberPrivileges", "defaultBranches"] as const;
const USUAL_PARTS = PARTS.filter((part) => !OPTIONAL_PARTS.some((optional) => optional === part));
const INPUTS = [...USUAL_PARTS, ...OPTIONAL_PARTS, "preset", "exceptRepositories", "org", "connection", "adopt"];
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

interface Built {
  skipped: pulumi.Output<string[]>;
  configurationId?: pulumi.Output<number>;
}

/**
 * Hardens an organization: code security, the workflow token, allowed actions, forks, retention and runners. If
 * asked, it also protects the default branches and limits what members may do.
 *
 * Both presets turn on secret scanning, and `strict` code scanning too. Private repositories are billed for these.
 */
export class OrgBaseline extends pulumi.ComponentResource<Built> {
  /** The parts and fields that the server's edition or the organization's plan lacks. Each is also a warning. */
  readonly skipped: pulumi.Output<string[]>;
  /** The id of the code security configuration, unless that is left out. */
  readonly configurationId: pulumi.Output<number | undefined>;

  constructor(name: string, args: OrgBaselineArgs = {}, opts?: pulumi.ComponentResourceOptions) {
    const problems = problemsOf(args);
    if (problems.length > 0) throw programError(`OrgBaseline "${name}": ${problems.join(" ")}`);
    super("charter:index:OrgBaseline", name, args, opts);
    const built = this.getData();
    this.skipped = pulumi.output(built.then(({ skipped }) => skipped));
    this.configurationId = pulumi.output(built.then(({ configurationId }) => configurationId));
    this.registerOutputs({ skipped: this.skipped, configurationId: this.configurationId });
  }

  /** The engine waits for this, so a resource that depends on the baseline waits for its parts. */
  protected override async initialize(args: OrgBaselineArgs, _opts: unknown, name: string): Promise<Built> {
    const { preset = "recommended", org, connection, adopt, exceptRepositories } = args;
    const api = programSession().client(connection);
    // A unit test must not reach GitHub. Unless it has a sandbox, the edition and plan stay unknown, and lack nothing.
    const isOffline = isMocked() && !LOOPBACK.test(new URL(api.settings.baseUrl).hostname);
    try {
      // Any reply shows the edition, and this request does not count against the rate limit.
      if (!isOffline) await unless([404], api.request("GET", "/rate_limit"));
    } catch (error) {
      throw programError(`OrgBaseline "${name}": cannot tell the server's edition: ${messageOf(error)}`);
    }

    // GitHub Enterprise Server has no plans.
    const owner = !isOffline && api.transport.serverVersion === undefined ? (org ?? api.settings.org) : undefined;
    const plan = (): pulumi.Output<Plan | undefined> =>
      pulumi.unsecret(pulumi.output(owner)).apply((login) => planFor(name, login, connection));

    const presets = { ...PRESETS[preset], ...OPTIONAL_PRESETS[preset] };
    const lacks: pulumi.Input<string[]>[] = [];
    let configurationId: pulumi.Output<number> | undefined;
    for (const part of PARTS) {
      const given = overrideOf(args[part] ?? USUAL_PARTS.includes(part));
      if (given === false || (part === "attachment" && !configurationId)) continue;
      const { inputs, skipped } = fit(part, presets[part], given, api, plan);
      lacks.push(skipped);
      if (!inputs) continue;
      const links: Props = part === "attachment" ? { configurationId, exceptRepositories } : {};
      const all = { adopt, ...inputs, ...links, org, connection };
      const resource = new sdk[PART_KINDS[part]](`${name}-${part}`, all as never, { parent: this });
      if (resource instanceof sdk.CodeSecurityConfiguration) configurationId = resource.configurationId;
    }
    const protection = overrideOf(args.defaultBranches ?? false);
    if (protection) {
      const common = { org, connection, adopt };
      const place = { name: `${name}-defaultBranches`, parent: this, owner: owner as string | undefined, common };
      try {
        lacks.push(await protectDefaultBranches(presets.defaultBranches, protection, place));
      } catch (error) {
        throw programError(`OrgBaseline "${name}": cannot protect the default branches: ${messageOf(error)}`);
      }
    }
    const skipped = pulumi.all(lacks).apply(async (lists) => {
      for (const what of lists.flat()) await pulumi.log.warn(`Left out, as it is not available: ${what}.`, this);
      return lists.flat();
    });
    return { skipped, configurationId };
  }
}

/** A failure is fatal: otherwise one failed request would change which resources the program declares. */
async function planFor(name: string, org: string | undefined, connection?: string): Promise<Plan | undefined> {
  if (org === undefined) return undefined;
  try {
    return await planOf(programSession().client(connection, { org }), org);
  } catch (error) {
    throw programError(`OrgBaseline "${name}": cannot tell the organization's plan: ${messageOf(error)}`);
  }
}

function overrideOf(part: object | boolean): Props | false {
  return part === true ? {} : (part as Props | false);
}

function isOverride(part: unknown): boolean {
  return part === undefined || part === false || isPlainObject(part);
}

function problemsOfProtection({ defaultBranches, org }: OrgBaselineArgs): (string | false)[] {
  if (!defaultBranches) return [];
  const given: Props = isPlainObject(defaultBranches) ? defaultBranches : {};
  const except = given.exceptRepositories ?? [];
  const decides = "as it decides which resources exist.";
  return [
    org !== undefined && typeof org !== "string" && `With defaultBranches, org must be a plain string, ${decides}`,
    !(Array.isArray(except) && except.every((each) => typeof each === "string")) &&
      `defaultBranches.exceptRepositories must be a plain list of names, ${decides}`,
    ...["target", "conditions"].map(
      (input) => given[input] !== undefined && `defaultBranches takes no ${input}: declare an OrgRuleset for that.`,
    ),
  ];
}

/** Validates the inputs that decide which resources exist. The resources validate the rest. */
function problemsOf(args: OrgBaselineArgs): string[] {
  const { preset = "recommended", codeSecurity, attachment, exceptRepositories } = args;
  const attaches = codeSecurity !== false && attachment !== false;
  return [
    ...Object.keys(args).map((key) => !INPUTS.includes(key) && noSuch("input", key, INPUTS)),
    ...USUAL_PARTS.map((part) => !isOverride(args[part]) && `${part} must be false, or a plain object of inputs.`),
    ...OPTIONAL_PARTS.map(
      (part) =>
        args[part] !== true && !isOverride(args[part]) && `${part} must be a boolean, or a plain object of inputs.`,
    ),
    ...problemsOfProtection(args),
    !Object.hasOwn(PRESETS, preset) && 'preset must be "recommended" or "strict".',
    exceptRepositories !== undefined && !attaches && "exceptRepositories applies to the attachment, which is left out.",
    codeSecurity === false && attachment && "attachment needs codeSecurity, which is left out.",
  ].filter((problem) => typeof problem === "string");
}
