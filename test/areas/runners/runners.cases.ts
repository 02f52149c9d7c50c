import type { Sandbox } from "../../../sandbox";
import { getOrg } from "../../../sandbox/kit";
import { fleetOf, registerRunner } from "../../../sandbox/routes/runners/fleet";
import type { KindCase } from "../../support/lifecycle";
import { outside, served } from "../../support/sandbox";
import { CLOUD_ONLY } from "../../support/setups";
import type { Props } from "../../support/stack";
import { grantsOf } from "../secrets/secrets.cases";

export const orgId = (sandbox: Sandbox) => getOrg(sandbox.world).id;
export const orgFleet = (sandbox: Sandbox) => fleetOf(sandbox.world, orgId(sandbox));

/** Adds a group as an enterprise shares one. */
export function inheritGroup(sandbox: Sandbox) {
  const { groups } = orgFleet(sandbox);
  const shared = { name: "shared", default: false, inherited: true, workflow_restrictions_read_only: true };
  groups.push({ ...structuredClone(groups[0]!), ...shared, id: sandbox.world.nextId() });
  return groups.at(-1)!;
}

const group = (id: string) => `/orgs/acme/actions/runner-groups/${id}`;
const hosted = (id: string) => `/orgs/acme/actions/hosted-runners/${id}`;
const names = (items: Props[]) => items.map(({ name }) => name).sort();
const DEPLOY = "acme/web/.github/workflows/deploy.yml";

function labels(kind: string, owner: string, ownerId: (sandbox: Sandbox) => number, inputs: Props = {}): KindCase {
  const pathIn = (sandbox: Sandbox) => {
    const runner = fleetOf(sandbox.world, ownerId(sandbox)).runners.find(({ name }) => name === "gpu-1")!;
    return `${owner}/actions/runners/${runner.id}/labels`;
  };
  return {
    kind,
    inputs(sandbox) {
      registerRunner(sandbox.world, ownerId(sandbox), "gpu-1");
      return { ...inputs, runner: "gpu-1", labels: ["gpu", "cuda"] };
    },
    ask: async (sandbox) =>
      names((await served(sandbox, pathIn(sandbox))).labels.filter(({ type }: Props) => type === "custom")),
    created: ["cuda", "gpu"],
    update: { inputs: { labels: ["large"] }, expected: ["large"] },
    edit: { make: (sandbox) => outside(sandbox, "POST", pathIn(sandbox), { labels: ["prod"] }), drifted: ["labels"] },
    remove: (sandbox) => outside(sandbox, "DELETE", pathIn(sandbox)),
    destroyed: [],
  };
}

export const cases: KindCase[] = [
  {
    kind: "RunnerGroup",
    inputs: { name: "builders", restrictedToWorkflows: true, selectedWorkflows: [`${DEPLOY}@main`] },
    ask: (sandbox, { id }) => served(sandbox, group(id)),
    created: {
      name: "builders",
      visibility: "all",
      restricted_to_workflows: true,
      selected_workflows: [`${DEPLOY}@refs/heads/main`],
    },
    update: {
      inputs: { name: "deployers", visibility: "private", networkConfigurationId: "net-1" },
      expected: {
        name: "deployers",
        visibility: "private",
        restricted_to_workflows: true,
        network_configuration_id: "net-1",
      },
    },
    edit: {
      make: (sandbox, { id }) =>
        outside(sandbox, "PATCH", group(id), { name: "open", allows_public_repositories: true }),
      drifted: ["name", "allowsPublicRepositories", "restrictedToWorkflows", "selectedWorkflows"],
    },
    remove: (sandbox, { id }) => outside(sandbox, "DELETE", group(id)),
  },
  {
    kind: "RunnerGroup",
    title: "with members",
    inputs(sandbox) {
      const [, second] = ["one", "two", "three"].map((name) => registerRunner(sandbox.world, orgId(sandbox), name));
      return { name: "builders", visibility: "selected", repositories: ["web", "api"], runners: ["ONE", second!.id] };
    },
    async ask(sandbox, { id }) {
      const members = await served(sandbox, `${group(id)}/runners`);
      return members && { runners: names(members.runners), repositories: await grantsOf(sandbox, group(id)) };
    },
    created: { runners: ["one", "two"], repositories: ["api", "web"] },
    update: {
      inputs: { repositories: ["docs"], runners: ["three"] },
      expected: { runners: ["three"], repositories: ["docs"] },
    },
    edit: {
      async make(sandbox, { id }) {
        await outside(sandbox, "PUT", `${group(id)}/runners`, { runners: [] });
        await outside(sandbox, "PATCH", group(id), { name: "builders", visibility: "all" });
      },
      drifted: ["repositories", "runners", "visibility"],
    },
  },
  {
    kind: "HostedRunner",
    unavailable: { ...CLOUD_ONLY, free: /plan does not include this/ },
    inputs: { name: "large-linux", imageId: "ubuntu-latest", size: "8-core", runnerGroupId: 1, maximumRunners: 5 },
    ask: (sandbox, { id }) => served(sandbox, hosted(id)),
    created: {
      status: "Ready",
      image_details: { id: "ubuntu-latest" },
      machine_size_details: { id: "8-core" },
      maximum_runners: 5,
    },
    update: {
      inputs: { name: "large-arm", imageId: "ubuntu-arm", imageSource: "partner", enableStaticIp: true },
      expected: { status: "Ready", name: "large-arm", platform: "linux-arm64", public_ip_enabled: true },
    },
    edit: {
      make: (sandbox, { id }) => outside(sandbox, "PATCH", hosted(id), { size: "64-core", image_id: "ubuntu-22.04" }),
      drifted: ["imageId", "size"],
    },
    remove: (sandbox, { id }) => outside(sandbox, "DELETE", hosted(id)),
  },
  labels("OrgRunnerLabels", "/orgs/acme", orgId),
  labels("RepoRunnerLabels", "/repos/acme/api", (sandbox) => sandbox.repository("api").id, { repository: "api" }),
];
