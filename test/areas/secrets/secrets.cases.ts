import type { Sandbox } from "../../../sandbox";
import type { KindCase } from "../../support/lifecycle";
import { outside, served } from "../../support/sandbox";
import { CLOUD_ONLY, type Unavailable } from "../../support/setups";
import type { Props } from "../../support/stack";

const PLACES: [prefix: string, parent: string, inputs: Props][] = [
  ["Org", "/orgs/acme/actions", {}],
  ["Org", "/orgs/acme/agents", { family: "agents" }],
  ["Repo", "/repos/acme/web/actions", { repository: "web" }],
  ["Repo", "/repos/acme/web/agents", { repository: "acme/web", family: "agents" }],
  ["Environment", "/repos/acme/api/environments/eu%2Fprod", { repository: "api", environment: "eu/prod" }],
  ["Environment", "/repos/acme/web/environments/eu%2Fprod", { repository: "web", environment: "eu/prod" }],
];

export function whereUnavailable({ family, environment, repository }: Props): Unavailable {
  if (family === "agents" || family === "codespaces") return CLOUD_ONLY;
  return environment && repository === "api" ? { free: /In a private repository, this needs the Team or/ } : {};
}

function entry(kind: string, path: string, inputs: Props) {
  return {
    kind,
    title: inputs.environment ? `in ${inputs.repository}` : inputs.family,
    unavailable: whereUnavailable(inputs),
    async inputs(sandbox: Sandbox) {
      // Refused where the plan has no environments.
      if (inputs.environment) await sandbox.call("PUT", path.replace(/\/\w+\/\w+$/, ""));
      return { ...inputs, name: path.split("/").at(-1)!.toLowerCase(), value: "first-value" };
    },
    created: { value: "first-value" },
    update: { inputs: { value: "second-value" }, expected: { value: "second-value" } },
    remove: (sandbox: Sandbox) => outside(sandbox, "DELETE", path),
  };
}

function secret([prefix, parent, inputs]: (typeof PLACES)[number]): KindCase {
  const path = `${parent}/secrets/DEPLOY_KEY`;
  return {
    ...entry(`${prefix}Secret`, path, inputs),
    ask: (sandbox) => sandbox.secretValue(path) && { value: sandbox.secretValue(path) },
    edit: { make: (sandbox) => sandbox.setSecret(path, "by-hand"), drifted: ["value"] },
    adoptionWrites: 1,
  };
}

function variable([prefix, parent, inputs]: (typeof PLACES)[number]): KindCase {
  const path = `${parent}/variables/REGION`;
  return {
    ...entry(`${prefix}Variable`, path, inputs),
    ask: (sandbox) => served(sandbox, path),
    edit: { make: (sandbox) => outside(sandbox, "PATCH", path, { value: "by-hand" }), drifted: ["value"] },
  };
}

export async function grantsOf(sandbox: Sandbox, path: string): Promise<string[] | undefined> {
  const listed = await served(sandbox, `${path}/repositories?per_page=100`);
  return listed?.repositories.map(({ name }: Props) => name).sort();
}

function shared(kind: string, noun: string, family: string): KindCase {
  const path = `/orgs/acme/${family}/${noun}/SHARED`;
  return {
    kind,
    title: `${family}, for selected repositories`,
    unavailable: whereUnavailable({ family }),
    inputs: (sandbox) => ({
      name: "SHARED",
      family,
      value: "first-value",
      visibility: "selected",
      repositories: ["WEB", sandbox.repository("api").id],
    }),
    ask: (sandbox) => grantsOf(sandbox, path),
    created: ["api", "web"],
    update: { inputs: { repositories: ["acme/docs", "web"] }, expected: ["docs", "web"] },
    edit: {
      make: (sandbox) => outside(sandbox, "PUT", `${path}/repositories/${sandbox.repository("docs").id}`),
      // A grant moves the stamp, which is all that tells of a secret's value.
      drifted: kind === "OrgSecret" ? ["repositories", "value"] : ["repositories"],
    },
    adoptionWrites: kind === "OrgSecret" ? 1 : 0,
  };
}

export const cases: KindCase[] = [
  ...PLACES.flatMap((location) => [secret(location), variable(location)]),
  ...["actions", "agents"].flatMap((family) => [
    shared("OrgSecret", "secrets", family),
    shared("OrgVariable", "variables", family),
  ]),
  ...["dependabot", "codespaces"].flatMap((family) => [
    shared("OrgSecret", "secrets", family),
    secret(["Repo", `/repos/acme/web/${family}`, { repository: "web", family }]),
  ]),
];
