import type { Sandbox } from "../../sandbox";
import { accounts, getOwner } from "../../sandbox/model/accounts";
import { fleetOf } from "../../sandbox/routes/runners/fleet";
import { branchesOf, bytesOf, treeAt } from "../../sandbox/routes/contents/git";
import { addExternalGroup } from "../../sandbox/routes/teams/external-groups";
import { codeSecurity } from "../../sandbox/routes/code-security/security-store";
import { teams } from "../../sandbox/model/teams";
import { hooks } from "../../sandbox/routes/webhooks/hooks";
import { entries } from "../../sandbox/routes/secrets/store";
import type { Random } from "../support/random";
import { outside, served } from "../support/sandbox";
import type { Props } from "../support/stack";

/** Every secret value starts with this. */
export const SECRET_MARK = "hush-";
/** The value of whatever is planted. */
export const THEIRS = "theirs";

/** Which object, whatever its owner is called. */
export interface Address {
  model: KindModel;
  /** The id of its organization, repository or team. */
  home: number;
  /** The value of the model's key field. */
  key: string;
  branch?: string;
}

export interface Sighting extends Address {
  /** In the terms of the inputs, with repositories as ids. */
  values: Props;
  /** Changes when the object is deleted and made again. */
  birth: unknown;
}

/** A kind in one family: how to draw its inputs, and how to find its objects in the whole of the server's state. */
export interface KindModel {
  kind: string;
  family?: string;
  lives: "org" | "repository" | "team";
  /** The input that tells its objects apart, and its value for a number. */
  key: [field: string, of: (number: number) => string];
  renamable?: boolean;
  /** It has a visibility, and a list of repositories. */
  shared?: boolean;
  draw(random: Random): Props;
  census(sandbox: Sandbox): Omit<Sighting, "model">[];
  /** Makes an object that no program has made. */
  plant(sandbox: Sandbox, at: Omit<Address, "model">): Promise<unknown>;
}

export const isSecret = ({ kind }: KindModel) => kind.endsWith("Secret");

const secret = (random: Random) => `${SECRET_MARK}${random.between(1000, 9999)}`;
const word = (random: Random) => random.pick(["north", "south", "east", "west"]);
const orgPath = ({ world }: Sandbox, id: number) => `/orgs/${getOwner(world, id).login}`;

function grants(sandbox: Sandbox, visibility: string | undefined, ids: number[] = []) {
  const { repositories } = sandbox.state(accounts);
  return visibility === "selected" ? ids.filter((id) => id in repositories).sort((a, b) => a - b) : undefined;
}

function entryModel(level: "org" | "repo", noun: "secrets" | "variables", family?: string): KindModel {
  const inOrg = level === "org";
  const collection = `${family ?? "actions"}/${noun}`;
  return {
    kind: (inOrg ? "Org" : "Repo") + (noun === "secrets" ? "Secret" : "Variable"),
    family,
    lives: inOrg ? "org" : "repository",
    key: ["name", (number) => `NAME_${number}`],
    renamable: noun === "variables",
    shared: inOrg,
    draw: (random) => ({ value: noun === "secrets" ? secret(random) : word(random) }),
    census: (sandbox) =>
      (inOrg ? sandbox.state(accounts).orgs : Object.values(sandbox.state(accounts).repositories)).flatMap(({ id }) =>
        Object.values(sandbox.state(entries)[`${level}/${id}/${collection}`] ?? {}).map(
          ({ name, value, visibility, repositoryIds, created_at }) => ({
            home: id,
            key: name,
            birth: created_at,
            values: { value, visibility, repositories: grants(sandbox, visibility, repositoryIds) },
          }),
        ),
      ),
    plant(sandbox, { home, key }) {
      const path = `${inOrg ? orgPath(sandbox, home) : `/repositories/${home}`}/${collection}`;
      const sharing = inOrg ? { visibility: "selected" } : {};
      return noun === "secrets"
        ? sandbox.setSecret(`${path}/${key}`, THEIRS, sharing)
        : outside(sandbox, "POST", path, { name: key, value: THEIRS, ...sharing });
    },
  };
}

const webhooks: KindModel = {
  kind: "OrgWebhook",
  lives: "org",
  key: ["url", (number) => `https://hooks.example.com/${number}`],
  renamable: true,
  draw: (random) => ({
    events: random.some(["issues", "push", "release"]),
    active: random.chance(0.7),
    contentType: random.pick(["json", "form"]),
    secret: secret(random),
  }),
  census: (sandbox) =>
    sandbox
      .state(hooks)
      .filter(({ repoId }) => repoId === undefined)
      .map(({ id, orgId = 0, events, active, config }) => ({
        home: orgId,
        key: config.url,
        birth: id,
        values: { events: events.toSorted(), active, contentType: config.content_type, secret: config.secret },
      })),
  plant: (sandbox, { home, key }) =>
    outside(sandbox, "POST", `${orgPath(sandbox, home)}/hooks`, { name: "web", config: { url: key } }),
};

const configurations: KindModel = {
  kind: "CodeSecurityConfiguration",
  lives: "org",
  key: ["name", (number) => `configuration ${number}`],
  renamable: true,
  draw: (random) => ({ description: word(random), dependabotAlerts: random.pick(["enabled", "disabled"]) }),
  census: (sandbox) =>
    sandbox.state(codeSecurity).configurations.map(({ id, ownerId, settings }) => ({
      home: ownerId ?? 0,
      key: String(settings.name),
      birth: id,
      values: { description: settings.description, dependabotAlerts: settings.dependabot_alerts },
    })),
  plant: (sandbox, { home, key }) =>
    outside(sandbox, "POST", `${orgPath(sandbox, home)}/code-security/configurations`, {
      name: key,
      description: THEIRS,
    }),
};

const runnerGroups: KindModel = {
  kind: "RunnerGroup",
  lives: "org",
  key: ["name", (number) => `group ${number}`],
  renamable: true,
  shared: true,
  draw: () => ({ allowsPublicRepositories: true }),
  census: (sandbox) =>
    sandbox.state(accounts).orgs.flatMap((org) =>
      fleetOf(sandbox.world, org.id).groups.map(({ id, name, visibility, ...group }) => ({
        home: org.id,
        key: name,
        birth: id,
        values: {
          visibility,
          allowsPublicRepositories: group.allows_public_repositories,
          repositories: grants(sandbox, visibility, group.repositoryIds),
        },
      })),
    ),
  plant: (sandbox, { home, key }) =>
    outside(sandbox, "POST", `${orgPath(sandbox, home)}/actions/runner-groups`, { name: key }),
};

export const files: KindModel = {
  kind: "RepoFile",
  lives: "repository",
  key: ["path", (number) => `managed/${number}.txt`],
  draw: (random) => ({ content: word(random) }),
  census: ({ world }) =>
    Object.values(world.state(accounts).repositories).flatMap((repository) =>
      branchesOf(world, repository).flatMap(({ name, head }) =>
        [...treeAt(world, head).values()].map((entry) => ({
          home: repository.id,
          key: entry.path,
          branch: name,
          birth: 0,
          values: { content: bytesOf(world, entry).toString() },
        })),
      ),
    ),
  async plant(sandbox, { home, key, branch = sandbox.repository(home).default_branch }) {
    const path = `/repositories/${home}/contents/${key}`;
    const { sha } = (await served(sandbox, `${path}?ref=${branch}`)) ?? {};
    const content = Buffer.from(THEIRS).toString("base64");
    await outside(sandbox, "PUT", path, { message: "Edit by hand", content, sha, branch });
  },
};

/** A renamed team's slug is its first one, then this, then a number. */
export const RENAMED = "-as-";

export const links: KindModel = {
  kind: "ExternalGroupLink",
  lives: "team",
  key: ["team", (number) => `team-${number}`],
  draw: (random) => ({ group: random.pick([41, 42, 43]) }),
  census: (sandbox) =>
    sandbox
      .state(teams)
      .filter(({ groupId }) => groupId !== null)
      .map(({ id, slug, groupId }) => ({
        home: id,
        key: slug.split(RENAMED)[0]!,
        birth: 0,
        values: { group: groupId },
      })),
  plant(sandbox, { home }) {
    const { orgId, slug } = sandbox.state(teams).find(({ id }) => id === home)!;
    const group_id = addExternalGroup(sandbox.world, { orgId, name: `${THEIRS} ${home}` });
    return outside(sandbox, "PATCH", `${orgPath(sandbox, orgId)}/teams/${slug}/external-groups`, { group_id });
  },
};

export const pagedVariables = entryModel("org", "variables");

export const MODELS: KindModel[] = [
  entryModel("org", "secrets"),
  entryModel("org", "secrets", "agents"),
  pagedVariables,
  entryModel("repo", "secrets"),
  entryModel("repo", "variables"),
  webhooks,
  configurations,
  runnerGroups,
  files,
  links,
];
