import type { Sandbox } from "../../sandbox";
import { entryAt, fileAt, pushFile } from "../support/contents";
import type { Random } from "../support/random";
import { outside, served } from "../support/sandbox";
import type { Props } from "../support/stack";

/** Every secret value starts with this. */
export const SECRET_MARK = "hush-";

export interface Sighting {
  /** In the terms of the inputs. */
  values: Props;
  /** Changes when the object is deleted and made again. */
  birth: unknown;
}

/** A kind in one place: how to draw its inputs, and how to ask the server what it has. */
export interface Species {
  kind: string;
  /** Inputs that say where. */
  place?: Props;
  /** The input that tells its objects apart, and its value for a number. */
  key: [field: string, of: (number: number) => string];
  renamable?: boolean;
  draw(random: Random): Props;
  census(sandbox: Sandbox): Promise<Sighting[]>;
  /** Makes an object that no program declares. */
  plant(sandbox: Sandbox, key: string): Promise<unknown>;
}

const REPOSITORIES = ["api", "docs", "web"];
const secret = (random: Random) => `${SECRET_MARK}${random.between(1000, 9999)}`;
const word = (random: Random) => random.pick(["north", "south", "east", "west"]);
const sharing = (random: Random) =>
  random.chance(0.4)
    ? { visibility: "selected", repositories: random.some(REPOSITORIES) }
    : { visibility: random.pick(["all", "private"]) };

async function everyPage(sandbox: Sandbox, path: string, key?: string): Promise<any[]> {
  const items = [];
  for (let page = 1; items.length === (page - 1) * 30; page++) {
    const body = await served(sandbox, `${path}?per_page=30&page=${page}`);
    items.push(...(key ? body[key] : body));
  }
  return items;
}

async function grantsAt(sandbox: Sandbox, path: string, visibility: string) {
  if (visibility !== "selected") return undefined;
  return (await everyPage(sandbox, `${path}/repositories`, "repositories")).map(({ name }) => name).sort();
}

function entries(kind: string, path: string, place: Props): Species {
  const isSecret = path.endsWith("secrets");
  const inOrg = path.startsWith("/orgs");
  return {
    kind,
    place,
    key: ["name", (number) => `NAME_${number}`],
    renamable: !isSecret,
    draw: (random) => ({ value: isSecret ? secret(random) : word(random), ...(inOrg && sharing(random)) }),
    async census(sandbox) {
      const sight = async ({ name, value, visibility, created_at }: Props) => ({
        birth: created_at,
        values: {
          name,
          value: isSecret ? sandbox.secretValue(`${path}/${name}`) : value,
          visibility,
          repositories: await grantsAt(sandbox, `${path}/${name}`, visibility),
        },
      });
      return Promise.all((await everyPage(sandbox, path, isSecret ? "secrets" : "variables")).map(sight));
    },
    plant: (sandbox, name) =>
      isSecret
        ? sandbox.setSecret(`${path}/${name}`, "theirs")
        : outside(sandbox, "POST", path, { name, value: "theirs", ...(inOrg && { visibility: "all" }) }),
  };
}

const webhooks: Species = {
  kind: "OrgWebhook",
  key: ["url", (number) => `https://hooks.example.com/${number}`],
  renamable: true,
  draw: (random) => ({
    events: random.some(["issues", "push", "release"]),
    active: random.chance(0.7),
    contentType: random.pick(["json", "form"]),
    secret: secret(random),
  }),
  census: async (sandbox) =>
    (await everyPage(sandbox, "/orgs/acme/hooks")).map(({ id, events, active, config }) => ({
      birth: id,
      values: {
        url: config.url,
        events: events.toSorted(),
        active,
        contentType: config.content_type,
        secret: sandbox.hookSecret(id),
      },
    })),
  plant: (sandbox, url) => outside(sandbox, "POST", "/orgs/acme/hooks", { name: "web", config: { url } }),
};

const CONFIGURATIONS = "/orgs/acme/code-security/configurations";
const configurations: Species = {
  kind: "CodeSecurityConfiguration",
  key: ["name", (number) => `configuration ${number}`],
  renamable: true,
  draw: (random) => ({ description: word(random), dependabotAlerts: random.pick(["enabled", "disabled"]) }),
  census: async (sandbox) =>
    (await served(sandbox, `${CONFIGURATIONS}?per_page=100`)).map((each: Props) => ({
      birth: each.id,
      values: { name: each.name, description: each.description, dependabotAlerts: each.dependabot_alerts },
    })),
  plant: (sandbox, name) => outside(sandbox, "POST", CONFIGURATIONS, { name, description: "theirs" }),
};

const GROUPS = "/orgs/acme/actions/runner-groups";
const runnerGroups: Species = {
  kind: "RunnerGroup",
  key: ["name", (number) => `group ${number}`],
  renamable: true,
  draw: (random) => ({ ...sharing(random), allowsPublicRepositories: true }),
  async census(sandbox) {
    const sight = async ({ id, name, visibility, allows_public_repositories }: Props) => ({
      birth: id,
      values: {
        name,
        visibility,
        allowsPublicRepositories: allows_public_repositories,
        repositories: await grantsAt(sandbox, `${GROUPS}/${id}`, visibility),
      },
    });
    return Promise.all((await everyPage(sandbox, GROUPS, "runner_groups")).map(sight));
  },
  plant: (sandbox, name) => outside(sandbox, "POST", GROUPS, { name }),
};

const files: Species = {
  kind: "RepoFile",
  place: { repository: "api" },
  key: ["path", (number) => `managed/${number}.txt`],
  draw: (random) => ({ content: word(random) }),
  async census(sandbox) {
    const listed =
      (await entryAt(sandbox, "api", "managed")) && (await served(sandbox, "/repos/acme/api/contents/managed"));
    const sight = async ({ path }: Props) => ({
      birth: 0,
      values: { path, content: (await fileAt(sandbox, "api", path))!.text },
    });
    return Promise.all((listed ?? []).map(sight));
  },
  plant: (sandbox, path) => pushFile(sandbox, "api", path, "theirs"),
};

export const pagedVariables = entries("OrgVariable", "/orgs/acme/actions/variables", {});

export const species: Species[] = [
  entries("OrgSecret", "/orgs/acme/actions/secrets", {}),
  entries("OrgSecret", "/orgs/acme/agents/secrets", { family: "agents" }),
  pagedVariables,
  entries("RepoSecret", "/repos/acme/web/actions/secrets", { repository: "web" }),
  entries("RepoVariable", "/repos/acme/api/actions/variables", { repository: "api" }),
  webhooks,
  configurations,
  runnerGroups,
  files,
];
