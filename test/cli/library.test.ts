import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import * as auditCommand from "../../cli/commands/audit";
import * as driftCommand from "../../cli/commands/drift";
import { audit, CharterError, drift, formatReport, plan, type Format, type ProgressEvent } from "../../gitops";
import { FORMATS } from "../../gitops/report";
import { deployed, VARIABLES } from "../drift/support";
import { runCommand, temporaryFolder } from "../support/command";
import { outside } from "../support/sandbox";

async function drifted() {
  const { sandbox, stack } = await deployed({
    region: ["OrgVariable", { name: "REGION", value: "eu" }],
    key: ["OrgSecret", { name: "KEY", value: "hush-declared-key", visibility: "all" }],
  });
  await outside(sandbox, "PATCH", `${VARIABLES}/REGION`, { value: `copied ${sandbox.token}` });
  const file = join(temporaryFolder(), "state.json");
  writeFileSync(file, JSON.stringify(stack.export()));
  return { sandbox, file, options: { stateFiles: [file], cache: false, env: sandbox.env } };
}

test("a function gives the report that its command prints, in every format", async () => {
  const { sandbox, file, options } = await drifted();
  const runs = [
    [await drift(options), driftCommand, ["--state", file, "--no-cache"]],
    [
      await audit({ env: sandbox.env, cache: false, rules: ["secret-visible-to-all"] }),
      auditCommand,
      ["--rules", "secret-visible-to-all"],
    ],
  ] as const;
  for (const [report, { configure }, args] of runs) {
    expect(report.status).toBe("findings");
    for (const format of Object.keys(FORMATS) as Format[]) {
      const { stdout } = await runCommand(configure, [...args, "--format", format], { ...sandbox.env, NO_COLOR: "1" });
      // The two runs can fall in different seconds.
      const printed = stdout.replaceAll(/\d{4}-\d\d-\d\dT[\d:]+Z/g, (time) => report.generatedAt ?? time);
      expect(formatReport(report, format)).toBe(printed);
      if (format === "json") expect(report).toStrictEqual(JSON.parse(printed));
    }
  }
});

test("it reports through its callbacks, prints nothing, and masks secrets", async () => {
  const { sandbox, options } = await drifted();
  const spies = [vi.spyOn(process.stdout, "write"), vi.spyOn(process.stderr, "write"), vi.spyOn(console, "error")];
  onTestFinished(() => spies.forEach((spy) => spy.mockRestore()));
  const [events, messages]: [ProgressEvent[], string[]] = [[], []];
  const report = await drift({
    ...options,
    unmanaged: true,
    kinds: ["OrgVariable", "RepoVariable"],
    repositories: ["web"],
    onProgress: (event) => events.push(event),
    onMessage: (message) => messages.push(message),
  });
  expect(events).toContainEqual({ phase: "Checking resources", done: 1, total: 1 });
  expect(messages).toContainEqual(expect.stringMatching(/^Reading acme with 1 repository takes at least/));
  expect(spies.flatMap(({ mock }) => mock.calls as unknown[])).toEqual([]);
  expect(process.exitCode).toBeUndefined();
  expect(report.findings[0]!.changes[0]!.after).toContain("[secret]");
  expect(JSON.stringify(report)).not.toContain(sandbox.token);
});

describe("bad input names its cause", () => {
  test.each([
    [() => drift({ stack: "prod" } as never), /no option "stack".*stacks/],
    [() => drift({ stacks: "prod" } as never), /`stacks` must be an array of strings/],
    [() => audit("acme" as never), /must be one object/],
    [() => audit({ rules: [] }), /`rules` names nothing/],
    [() => plan({ maxDeletes: "10%" } as never), /`maxDeletes` must be .*\{ percent: 10 \}/],
    [() => plan({ all: true }), /`all` applies only to the policy rules\. Add `policy`/],
    [async () => formatReport({} as never), /not a report/],
    [async () => formatReport({} as never, "pdf" as never), /no format "pdf"/],
  ])("case %#", async (call, cause) => {
    const error = await call().catch((failure: unknown) => failure);
    expect(error).toBeInstanceOf(CharterError);
    expect((error as Error).message).toMatch(cause);
  });

  test("and a command names its flags in place of options", async () => {
    const { sandbox, file } = await drifted();
    const { stderr } = await runCommand(
      driftCommand.configure,
      ["--state", file, "--repos", "--no-cache"],
      sandbox.env,
    );
    expect(stderr).toBe("charter: --repos applies only to the search for unmanaged objects. Add --unmanaged.\n");
  });
});
