import { statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { forecastPlan } from "../../gitops/plan/lookup";
import { capture } from "../../gitops/plan/pipe";
import { parsePreview } from "../../gitops/plan/preview";
import { checkDeleteLimit } from "../../gitops/plan/removals";
import { stepsOf } from "../../gitops/plan/steps";
import { type Report, statusOf } from "../../gitops/report";
import { UNKNOWN } from "../../provider/compare";
import { ciphertext, gist, inEveryFormat, plaintext, SECRETS, VARIABLES } from "../drift/support";
import { DIALECTS, openSandbox, outside, sessionOn } from "../support/sandbox";
import { planFrom, type Previewed, reportOn } from "./support";
import { parseLimit } from "../../cli/flags";

const REPLACE = ["create-replacement", "replace", "delete-replaced"];
const variable = (name: string, more = {}) => ({ name, value: "1", visibility: "all", ...more });
const rules = ({ findings }: Report) => findings.map(({ rule, subject }) => `${rule.id} ${subject.name}`);

async function sandboxWith(names: string[], dialect?: (typeof DIALECTS)[number]) {
  const sandbox = await openSandbox({ dialect });
  for (const name of names) await outside(sandbox, "POST", VARIABLES, variable(name));
  return sandbox;
}

describe("looking creates up", () => {
  test.each(DIALECTS)(
    "in the %s dialect, tells conflicts, overwrites and adoptions, with a request a listing",
    async (dialect) => {
      const sandbox = await sandboxWith(["TAKEN", "EQUAL", "OTHER"], dialect);
      await sandbox.setSecret(`${SECRETS}/KEY`, "theirs");
      const report = await reportOn(sessionOn(sandbox), {
        fresh: { kind: "OrgVariable", after: variable("FRESH") },
        taken: { kind: "OrgVariable", after: variable("taken") },
        equal: { kind: "OrgVariable", after: variable("EQUAL", { adopt: true }) },
        other: { kind: "OrgVariable", after: variable("OTHER", { adopt: true, value: "2" }) },
        key: {
          kind: "OrgSecret",
          after: { name: "KEY", value: "[secret]", adopt: true },
          written: { value: plaintext("hush") },
        },
      });
      expect(rules(report)).toEqual([
        "conflict taken",
        "overwrite key",
        "overwrite other",
        "create fresh",
        "adopt equal",
      ]);
      expect(report.findings[2]!.changes).toMatchObject([{ field: "value", before: "1", after: "2" }]);
      expect(statusOf(report)).toBe("findings");
      expect(inEveryFormat(report)).not.toContain("hush");
      expect(sandbox.requests.map(({ method, path }) => `${method} ${path}`).sort()).toEqual([
        "GET /orgs/acme",
        `GET ${SECRETS}`,
        `GET ${SECRETS}/public-key`,
        `GET ${VARIABLES}`,
      ]);
    },
  );

  test("a secret whose drift is ignored is adopted, not overwritten", async () => {
    const sandbox = await openSandbox();
    await sandbox.setSecret(`${SECRETS}/KEY`, "theirs");
    const after = { name: "KEY", value: "[secret]", adopt: true, ignoreValueDrift: true };
    expect(rules(await reportOn(sessionOn(sandbox), { key: { kind: "OrgSecret", after } }))).toEqual(["adopt key"]);
  });

  test("an unknown name is no failure, and other unknown inputs do not stop the look", async () => {
    const report = await reportOn(sessionOn(await sandboxWith(["TAKEN"])), {
      later: { kind: "OrgVariable", after: variable(UNKNOWN) },
      taken: { kind: "OrgVariable", after: variable("TAKEN", { visibility: "selected", repositories: UNKNOWN }) },
    });
    expect(rules(report)).toEqual(["conflict taken", "create later"]);
    expect(report.findings[1]!.message).toContain("Not looked up");
    expect(report.notChecked).toEqual([]);
    expect(inEveryFormat(report)).not.toContain(UNKNOWN);
  });

  test("what cannot be read or decrypted makes the plan incomplete", async () => {
    const sandbox = await openSandbox();
    const CHARTER_TOKEN = sandbox.addToken({
      token: "narrow",
      sort: "fine-grained",
      permissions: { organization_hooks: "read" },
    });
    const report = await reportOn(sessionOn(sandbox, { env: { CHARTER_TOKEN } }), {
      denied: { kind: "OrgVariable", after: variable("A") },
      hook: { kind: "OrgWebhook", after: { url: "[secret]" }, written: { url: ciphertext() } },
    });
    expect(statusOf(report)).toBe("incomplete");
    expect(report.notChecked.map(({ reason }) => reason)).toEqual([
      expect.stringMatching(/403.*variables/),
      expect.stringContaining("is secret, and not available in a preview"),
    ]);
  });

  test("a forced replacement conflicts with its own object, unless it deletes first", async () => {
    const session = sessionOn(await sandboxWith(["A"]));
    const forced = (ops: string[]) =>
      reportOn(session, { a: { kind: "OrgVariable", ops, before: variable("A"), after: variable("A") } });
    expect(rules(await forced(REPLACE))).toEqual(["conflict a", "replace a"]);
    expect(rules(await forced(REPLACE.toReversed()))).toEqual(["replace a", "adopt a"]);
  });
});

test("an update shows real differences only, and masks a field that was secret on either side", async () => {
  const report = await reportOn(sessionOn(await openSandbox()), {
    respelled: {
      kind: "OrgVariable",
      before: variable("A", { repositories: ["web", "api"] }),
      after: variable("a", { repositories: ["API", "web"], value: "2" }),
    },
    unmasked: {
      kind: "OrgVariable",
      before: variable("B", { value: "[secret]", __masked: ["value"] }),
      after: variable("B", { value: "hush" }),
      written: { value: "hush" },
    },
    bucket: { kind: "cloud:index:Bucket", before: { size: 1, key: "[secret]" }, after: { size: 2, key: "[secret]" } },
  });
  expect(gist(report)).toEqual(["update bucket size", "update respelled value", "update unmasked value"]);
  expect(statusOf(report)).toBe("clean");
  expect(inEveryFormat(report)).not.toContain("hush");
});

describe("--max-deletes", () => {
  const RESOURCES: Record<string, Previewed> = {
    dropped: { kind: "OrgVariable", before: variable("DROPPED") },
    foreign: { kind: "cloud:index:Bucket", before: {} },
    replaced: { kind: "OrgSecret", ops: REPLACE, before: { name: "OLD" }, after: { name: "NEW", value: "[secret]" } },
    leftover: { kind: "OrgVariable", ops: ["delete-replaced"], before: variable("LEFT"), oldState: { delete: true } },
    retained: { kind: "OrgVariable", before: variable("RETAINED"), oldState: { retainOnDelete: true } },
    oldName: { kind: "OrgVariable", before: variable("RENAMED") },
    newName: { kind: "OrgVariable", after: variable("renamed", { adopt: true }) },
    same: { kind: "OrgVariable", ops: ["same"], before: variable("SAME"), after: variable("SAME") },
    updated: { kind: "OrgVariable", before: variable("U"), after: variable("U", { value: "2" }) },
    provider: { kind: "pulumi:providers:cloud", before: {} },
  };

  const EXISTING = ["DROPPED", "LEFT", "RETAINED", "RENAMED", "SAME", "U"];

  test("deletes come first, and what stays on the server is none", async () => {
    expect(rules(await reportOn(sessionOn(await sandboxWith(EXISTING)), RESOURCES))).toEqual([
      "delete dropped",
      "delete leftover",
      "delete foreign",
      "replace replaced",
      "update updated",
      "adopt newName",
      "forget oldName",
      "forget retained",
    ]);
  });

  test("counts deletes and replacements against a number or a share", async () => {
    const plan = planFrom(sessionOn(await sandboxWith(EXISTING)), RESOURCES);
    const forecasts = await forecastPlan(plan);
    const check = (limit: string) => checkDeleteLimit(plan, forecasts, parseLimit(limit));
    expect(["0", "3", "4", "0%", "49.9%", "50%"].map((limit) => check(limit).length)).toEqual([1, 1, 0, 1, 1, 0]);
    expect(check("3")[0]!.message).toContain("removes 4 of 8 resources");
  });

  test("a limit is read as written, or refused", () => {
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(..."0159.%-e, "), maxLength: 5 }), (text) => {
        let limit;
        try {
          limit = parseLimit(text);
        } catch (error) {
          expect(String(error)).toContain("Give a whole number");
          expect(text).not.toMatch(/^(\d+|\d\d?%)$/);
          return;
        }
        const number = Number(text.replace("%", ""));
        expect(limit).toEqual(text.includes("%") ? { percent: number } : number);
        expect(text).toMatch(/^ *\d[\d. %]*$/);
        expect(typeof limit === "number" ? Number.isInteger(limit) : limit.percent <= 100).toBe(true);
      }),
      { seed: 2, numRuns: 500 },
    );
  });
});

test("output that is not understood is an error, never an empty plan", async () => {
  expect(() => parsePreview("{}", "")).toThrow("cannot be understood");
  expect(() => parsePreview('{ "steps": [', "{}")).toThrow("cannot be understood");
  const unshown = parsePreview("A notice.\n{}", JSON.stringify({ resourcePlans: { urn: { steps: ["delete"] } } }));
  const { stack } = planFrom(sessionOn(await openSandbox()), {});
  expect(() => stepsOf(unshown, stack)).toThrow("cannot be understood");
});

describe.skipIf(process.platform === "win32")("the saved plan", () => {
  const TEXT = "x".repeat(300_000);
  const write = async (path: string, inMemory: boolean) => {
    await writeFile(path, TEXT);
    return { path, inMemory, isPipe: statSync(path).isFIFO() };
  };

  test("passes through a pipe, which is removed", async () => {
    const [{ path, ...seen }, text] = await capture(write);
    expect([seen, text]).toEqual([{ inMemory: true, isPipe: true }, TEXT]);
    expect(statSync(path, { throwIfNoEntry: false })).toBeUndefined();
  });

  test("is not waited for when it never comes", async () => {
    expect(await capture(async () => "failed")).toEqual(["failed", ""]);
  });

  test("is known to be on the disk where there are no pipes", async () => {
    vi.stubEnv("PATH", "");
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(await capture(write)).toMatchObject([{ inMemory: false, isPipe: false }, TEXT]);
  });
});
