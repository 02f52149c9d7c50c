import { describe, expect, test } from "vitest";
import { FORMATS, type Report, statusOf } from "../../gitops/report";
import { UNKNOWN } from "../../provider/compare";
import { addExternalGroup } from "../../sandbox/routes/teams/external-groups";
import { allCases } from "../support/cases";
import { inputsFor } from "../support/lifecycle";
import { deployed, inEveryFormat, plaintext, scan, SECRETS, VARIABLES } from "../drift/support";
import { openSandbox, outside, sessionOn } from "../support/sandbox";
import { type Previewed, reportOn } from "./support";

const shared = (repositories: unknown, more = {}) => ({
  name: "A",
  value: "1",
  visibility: "selected",
  repositories,
  ...more,
});
const changesIn = (report: Report) => JSON.parse(FORMATS.json(report)).findings.at(-1).changes;

/** The variable `A` is granted to `web` and `docs`. */
async function granted() {
  const { sandbox, stack } = await deployed({ a: ["OrgVariable", shared(["web", "docs"])] });
  const plan = (resource: Omit<Previewed, "kind">, limit?: string) =>
    reportOn(sessionOn(sandbox), { a: { kind: "OrgVariable", ...resource } }, limit);
  return { sandbox, stack, plan, before: shared(["web", "docs"]) };
}

function expectEntries(report: Report) {
  expect(FORMATS.text(report)).toContain("repositories (1 unchanged)\n        + api\n        - docs\n");
  expect(FORMATS.markdown(report)).toContain("`repositories`: `+ api`, `- docs` (1 unchanged)");
  expect(FORMATS.html(report)).toContain("<td><div>- docs</div></td><td><div>+ api</div></td>");
  expect(FORMATS.sarif(report)).toContain("repositories: + api, - docs");
  expect(changesIn(report)).toMatchObject([
    {
      field: "repositories",
      before: ["web", "docs"],
      after: expect.arrayContaining(["api"]),
      added: ["api"],
      removed: ["docs"],
    },
  ]);
}

describe("a list", () => {
  test("shows the entries that come and go, in a plan and in drift", async () => {
    const { sandbox, stack, plan, before } = await granted();
    expectEntries(await plan({ before, after: shared(["api", "acme/WEB"]) }));
    const selected_repository_ids = ["web", "api"].map((name) => sandbox.repository(name).id);
    await outside(sandbox, "PUT", `${VARIABLES}/A/repositories`, { selected_repository_ids });
    expectEntries(await scan(stack));
  });

  test("that is secret shows no entry, and still counts", async () => {
    const { plan, before } = await granted();
    const report = await plan(
      { before, after: shared("[secret]"), written: { repositories: plaintext(["api"]) } },
      "1",
    );
    expect(inEveryFormat(report)).not.toMatch(/\b(web|docs|api)\b/);
    expect(report.findings[0]!.details).toMatchObject({ removed: 2 });
  });

  test("whose order counts is shown whole", async () => {
    const claims = (...includeClaimKeys: string[]) => ({ includeClaimKeys });
    const report = await reportOn(sessionOn(await openSandbox()), {
      it: { kind: "OrgOidcSubject", before: claims("repo", "context"), after: claims("ref", "repo") },
    });
    expect(FORMATS.text(report)).toContain('["repo","context"] → ["ref","repo"]');
  });

  test("that comes into effect in an adoption is listed", async () => {
    const after = { allowedActions: "selected", verifiedAllowed: false, patternsAllowed: ["docker/*"] };
    const report = await reportOn(sessionOn(await openSandbox()), { it: { kind: "OrgActionsPermissions", after } });
    expect(changesIn(report)).toMatchObject([
      { field: "allowedActions", before: "all", after: "selected" },
      { field: "verifiedAllowed", after: false },
      { field: "patternsAllowed", added: ["docker/*"] },
    ]);
  });
});

describe("--max-removals", () => {
  const unlisted = shared(undefined);
  const closed = { ...unlisted, visibility: "private" };
  const both = shared(["web", "docs"]);

  test.each<[string, Omit<Previewed, "kind">, number]>([
    ["an entry that leaves", { before: both, after: shared(["web", "api"]) }, 1],
    ["a list that is no longer managed", { before: both, after: unlisted }, 0],
    ["a visibility that stops being selected", { before: both, after: closed }, 2],
    ["the same, with grants that were never declared", { before: unlisted, after: closed }, 2],
    ["an adoption with another list", { after: shared(["api"], { adopt: true }) }, 2],
    ["an adoption with another visibility", { after: { ...closed, adopt: true } }, 2],
    ["an adoption without a list", { after: { ...unlisted, adopt: true } }, 0],
    ["a list that is not known yet", { before: both, after: shared(UNKNOWN) }, 2],
    ["a delete", { before: both }, 0],
  ])("counts %s", async (_, resource, removed) => {
    const report = await (await granted()).plan(resource, "0");
    const finding = report.findings.find(({ rule }) => rule.id === "too-many-removals");
    expect([finding?.details?.removed ?? 0, statusOf(report)]).toEqual([removed, removed ? "findings" : "clean"]);
  });

  test("takes a share, names what is lost, and counts no respelled entry", async () => {
    const { sandbox, plan, before } = await granted();
    const after = shared([sandbox.repository("web").id]);
    expect(statusOf(await plan({ before, after }, "50%"))).toBe("clean");
    expect(statusOf(await plan({ before, after }, "49%"))).toBe("findings");
    expect(changesIn(await plan({ before: unlisted, after: closed }))[1]).toMatchObject({ removed: ["docs", "web"] });
  });

  test("does not pass what it cannot read", async () => {
    const { sandbox } = await granted();
    const CHARTER_TOKEN = sandbox.addToken({ token: "narrow", sort: "fine-grained", permissions: {} });
    const a = { kind: "OrgVariable", before: unlisted, after: closed };
    const { notChecked } = await reportOn(sessionOn(sandbox, { env: { CHARTER_TOKEN } }), { a }, "0");
    expect(notChecked.map(({ reason }) => reason)).toContainEqual(expect.stringContaining("may lose entries"));
  });
});

test("overwriting a live secret says so", async () => {
  const sandbox = await openSandbox();
  for (const name of ["A", "B"]) await sandbox.setSecret(`${SECRETS}/${name}`, "theirs");
  const written = { value: plaintext("hush") };
  const report = await reportOn(sessionOn(sandbox), {
    adopted: { kind: "OrgSecret", after: { name: "A", value: "[secret]", adopt: true }, written },
    updated: { kind: "OrgSecret", before: { name: "B" }, after: { name: "B", value: "[secret]" }, written },
    fresh: { kind: "OrgSecret", after: { name: "C", value: "[secret]" }, written },
  });
  expect(report.findings.map(({ changes }) => changes!.find(({ field }) => field === "value")!.note)).toEqual([
    "overwrites the live secret, which cannot be read back",
    "overwrites the live secret, which cannot be read back",
    undefined,
  ]);
});

test("ids come with their names, unless a name is a secret of the stack", async () => {
  const { sandbox, stack } = await deployed({
    group: ["RunnerGroup", { name: "builders" }],
    hidden: ["RunnerGroup", { name: "hush" }],
    configuration: ["CodeSecurityConfiguration", { name: "Strict" }],
  });
  const example = (kind: string) =>
    inputsFor(
      allCases.find((each) => each.kind === kind)!,
      sandbox,
    );
  const [hosted, link] = [await example("HostedRunner"), await example("ExternalGroupLink")];
  const [web, api] = [sandbox.repository("web").id, sandbox.repository("api").id];
  const [runnerGroupId, hiddenId, configurationId] = ["group", "hidden", "configuration"].map((name) =>
    Number(stack.resources.get(name)!.id),
  );
  const group = addExternalGroup(sandbox.world, { name: "Auditors", members: [] });
  const jit = { name: "box", runner_group_id: 1, labels: ["gpu"] };
  const { runner } = await outside(sandbox, "POST", "/orgs/acme/actions/runners/generate-jitconfig", jit);
  const hidden = { name: "[secret]", __masked: ["name"] };
  const report = await reportOn(sessionOn(sandbox), {
    variable: { kind: "RepoVariable", after: { repository: web, name: "A", value: "1" } },
    attachment: { kind: "CodeSecurityAttachment", after: { configurationId, scope: "selected", repositories: [api] } },
    hosted: { kind: "HostedRunner", after: { ...hosted, runnerGroupId } },
    link: { kind: "ExternalGroupLink", after: { ...link, group } },
    group: {
      kind: "RunnerGroup",
      before: { name: "builders", runners: [] },
      after: { name: "builders", runners: [runner.id] },
    },
    hidden: { kind: "RunnerGroup", ops: ["same"], before: hidden, after: hidden, written: { name: plaintext("hush") } },
    other: { kind: "HostedRunner", after: { ...hosted, name: "other", runnerGroupId: hiddenId } },
  });
  const text = FORMATS.text(report);
  for (const part of [
    `RepoVariable "A" in ${web} (web)`,
    `"configuration ${configurationId} (Strict)"`,
    `repositories: [${api} (api)]`,
    `runnerGroupId: ${runnerGroupId} (builders)`,
    `group: ${group} (Auditors)`,
    `+ ${runner.id} (box)`,
  ]) {
    expect(text).toContain(part);
  }
  expect(inEveryFormat(report)).not.toContain("hush");
});
