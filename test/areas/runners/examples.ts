import { expect } from "vitest";
import type { Sandbox } from "../../../sandbox";
import { addCustomImage, fleetOf, registerRunner } from "../../../sandbox/routes/runners/fleet";
import { orgFleet, orgId } from "./runners.cases";
import { grantsOf } from "../secrets/secrets.cases";
import type { Example, Examples } from "../../support/calls";
import { outside } from "../../support/sandbox";
import type { Props } from "../../support/stack";

const ACTIONS = "/orgs/acme/actions";
const names = (items: Props[]) => items.map(({ name }) => name);
const ids = (items: Props[]) => items.map(({ id }) => id);

interface SelfHostedExample {
  args?: (runnerId: number) => Props;
  check: (result: any, runners: Props[], sandbox: Sandbox) => unknown;
}

/** The same use for an organization and for a repository, either of which has the runners `one` and `two`. */
function atBothLevels({ args, check }: SelfHostedExample): Example[] {
  return [undefined, "api"].map((repository) => {
    const owner = (sandbox: Sandbox) => (repository ? sandbox.repository(repository).id : orgId(sandbox));
    return {
      args(sandbox) {
        const [one] = ["one", "two"].map((name) => registerRunner(sandbox.world, owner(sandbox), name, ["gpu/a100"]));
        return { repository, ...args?.(one!.id) };
      },
      check: (result, sandbox) => check(result, fleetOf(sandbox.world, owner(sandbox)).runners, sandbox),
    };
  });
}

const byId = (runnerId: number) => ({ runnerId });
const READ_ONLY = ["self-hosted", "Linux", "X64"];

function hasLabels(...custom: string[]): SelfHostedExample["check"] {
  return (result, [one]) => {
    expect(names(one!.labels)).toEqual([...READ_ONLY, ...custom]);
    expect(result.labels ?? result).toEqual(one!.labels);
  };
}

const token = atBothLevels({
  check({ token, expiresAt }, _, { clock }) {
    expect(token).toMatch(/^\w{30}$/);
    expect(Date.parse(expiresAt)).toBeGreaterThan(clock.now());
  },
});

/** The group `builders`, for `docs`, with the runner `one` and the hosted runner `large`. `two` is in no group. */
async function builders(sandbox: Sandbox) {
  const [one, two] = ["one", "two"].map((name) => registerRunner(sandbox.world, orgId(sandbox), name).id);
  const { id: runnerGroupId } = await outside(sandbox, "POST", `${ACTIONS}/runner-groups`, {
    name: "builders",
    visibility: "selected",
    selected_repository_ids: [sandbox.repository("docs").id],
    runners: [one],
  });
  const { id: hostedRunnerId } = await outside(sandbox, "POST", `${ACTIONS}/hosted-runners`, {
    name: "large",
    image: { id: "ubuntu-latest" },
    size: "8-core",
    runner_group_id: runnerGroupId,
    enable_static_ip: true,
  });
  return { runnerGroupId, hostedRunnerId, one, two };
}

function withGroup(args: (made: Awaited<ReturnType<typeof builders>>) => Props, check: Example["check"]): Example {
  return { args: async (sandbox) => args(await builders(sandbox)), check };
}

const noArgs = () => ({});
const ofGroup = ({ runnerGroupId }: Props) => ({ runnerGroupId });
const groupOf = (sandbox: Sandbox) => orgFleet(sandbox).groups.find(({ name }) => name === "builders")!;
const isNamed =
  (...expected: string[]) =>
  (result: Props[]) =>
    expect(names(result)).toEqual(expected);

function hasMembers(...expected: string[]): Example["check"] {
  return (_, sandbox) =>
    isNamed(...expected)(orgFleet(sandbox).runners.filter((each) => each.runner_group_id === groupOf(sandbox).id));
}

function withImage(args: Props | undefined, check: Example["check"]): Example {
  return {
    args(sandbox) {
      const { id } = addCustomImage(sandbox.world, orgId(sandbox), "golden", ["1.0.0", "1.1.0"]);
      return args ? { imageId: id, ...args } : {};
    },
    check,
  };
}

/** Adds `web` by name to a list that has `docs`, and removes `docs` by id. */
function selection(name: string, arrange: (sandbox: Sandbox) => Promise<Props>, pathIn: (sandbox: Sandbox) => string) {
  const example = (repository: (sandbox: Sandbox) => string | number, expected: string[]): Example => ({
    args: async (sandbox) => ({ ...(await arrange(sandbox)), repository: repository(sandbox) }),
    check: async (_, sandbox) => expect(await grantsOf(sandbox, pathIn(sandbox))).toEqual(expected),
  });
  return {
    [`add${name}Repository`]: example(() => "web", ["docs", "web"]),
    [`remove${name}Repository`]: example((sandbox) => sandbox.repository("docs").id, []),
  };
}

function policy(name: string, path: string) {
  async function selectDocs(sandbox: Sandbox) {
    await outside(sandbox, "PUT", path, { enabled_repositories: "selected" });
    await outside(sandbox, "PUT", `${path}/repositories`, { selected_repository_ids: [sandbox.repository("docs").id] });
    return {};
  }
  return selection(name, selectDocs, () => path);
}

export const examples: Examples = {
  listRunners: [
    ...atBothLevels({ check: isNamed("one", "two") }),
    ...atBothLevels({ args: () => ({ name: "two" }), check: isNamed("two") }),
  ],
  getRunner: atBothLevels({
    args: byId,
    check: (result) => expect(result).toMatchObject({ name: "one", status: "online", busy: false, runnerGroupId: 1 }),
  }),
  listRunnerDownloads: atBothLevels({
    check: ([first]) =>
      expect(first).toMatchObject({ os: "linux", sha256Checksum: expect.stringMatching(/^[\da-f]{64}$/) }),
  }),
  deleteRunner: atBothLevels({ args: byId, check: (_, left) => isNamed("two")(left) }),
  createRunnerRegistrationToken: token,
  createRunnerRemovalToken: token,
  createRunnerJitConfig: atBothLevels({
    args: () => ({ name: "once", labels: ["batch"], workFolder: "jobs" }),
    check({ runner, encodedJitConfig }, all) {
      expect(all.at(-1)).toMatchObject({ id: runner.id, name: "once", ephemeral: true, labels: [{ name: "batch" }] });
      expect(JSON.parse(atob(encodedJitConfig))).toMatchObject({ runner: runner.id, work_folder: "jobs" });
    },
  }),

  listRunnerLabels: atBothLevels({ args: byId, check: hasLabels("gpu/a100") }),
  addRunnerLabels: atBothLevels({
    args: (runnerId) => ({ runnerId, labels: ["large"] }),
    check: hasLabels("gpu/a100", "large"),
  }),
  removeRunnerLabel: atBothLevels({ args: (runnerId) => ({ runnerId, label: "gpu/a100" }), check: hasLabels() }),

  listRunnerGroups: [
    withGroup(noArgs, isNamed("Default", "builders")),
    withGroup(() => ({ visibleToRepository: "api" }), isNamed("Default")),
  ],
  getRunnerGroup: withGroup(ofGroup, (result) =>
    expect(result).toMatchObject({ name: "builders", visibility: "selected", allowsPublicRepositories: false }),
  ),
  listRunnerGroupRepositories: withGroup(ofGroup, isNamed("docs")),
  listRunnerGroupRunners: withGroup(ofGroup, isNamed("one")),
  listRunnerGroupHostedRunners: withGroup(ofGroup, isNamed("large")),
  addRunnerGroupRunner: withGroup((made) => ({ ...ofGroup(made), runnerId: made.two }), hasMembers("one", "two")),
  removeRunnerGroupRunner: withGroup((made) => ({ ...ofGroup(made), runnerId: made.one }), hasMembers()),
  ...selection(
    "RunnerGroup",
    (sandbox) => builders(sandbox).then(ofGroup),
    (sandbox) => `${ACTIONS}/runner-groups/${groupOf(sandbox).id}`,
  ),
  ...policy("ActionsEnabled", `${ACTIONS}/permissions`),
  ...policy("SelfHostedRunner", `${ACTIONS}/permissions/self-hosted-runners`),

  listHostedRunners: withGroup(noArgs, isNamed("large")),
  getHostedRunner: withGroup(
    ({ hostedRunnerId }) => ({ hostedRunnerId }),
    (result) =>
      expect(result).toMatchObject({
        imageDetails: { displayName: "Ubuntu Latest" },
        machineSizeDetails: { cpuCores: 8 },
        publicIps: [{ length: 28 }],
      }),
  ),
  getHostedRunnerLimits: withGroup(noArgs, ({ publicIps }) =>
    expect(publicIps).toEqual({ maximum: 10, currentUsage: 1 }),
  ),
  listHostedRunnerSizes: {
    check: (sizes) => expect(sizes).toContainEqual({ id: "4-core", cpuCores: 4, memoryGb: 16, storageGb: 150 }),
  },
  listHostedRunnerPlatforms: { check: (platforms) => expect(platforms).toContain("linux-x64") },
  listHostedRunnerImages: [
    { check: (images) => expect(ids(images)).toContain("ubuntu-latest") },
    { args: { source: "partner" }, check: (images) => expect(ids(images)).toEqual(["ubuntu-arm"]) },
  ],

  listCustomImages: withImage(undefined, isNamed("golden")),
  getCustomImage: withImage({}, (image) => expect(image).toMatchObject({ latestVersion: "1.1.0", versionsCount: 2 })),
  listCustomImageVersions: withImage({}, (versions) =>
    expect(versions).toMatchObject([{ version: "1.0.0" }, { version: "1.1.0" }]),
  ),
  getCustomImageVersion: withImage({ version: "1.1.0" }, (result) =>
    expect(result).toMatchObject({ version: "1.1.0", sizeGb: 30 }),
  ),
  deleteCustomImage: withImage({}, (_, sandbox) => expect(orgFleet(sandbox).images).toEqual([])),
  deleteCustomImageVersion: withImage({ version: "1.0.0" }, (_, sandbox) =>
    expect(orgFleet(sandbox).images).toMatchObject([{ versions: [{ version: "1.1.0" }] }]),
  ),
};
