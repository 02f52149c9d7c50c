import { expect, test } from "vitest";
import { addGlobalAdvisory, advisories } from "../../../sandbox/routes/advisories/advisory-store";
import { call } from "../../support/calls";
import { openSandbox } from "../../support/sandbox";

const summaries = (found: { summary: string }[]) => found.map(({ summary }) => summary);
const on = (day: string) => `2026-${day}T12:00:00Z`;

async function database() {
  const sandbox = await openSandbox();
  sandbox.state(advisories).global.length = 0;
  const add = (summary: string, published: string, updated: string, score: number, more: object) =>
    addGlobalAdvisory(sandbox.world, {
      summary,
      published_at: on(published),
      updated_at: on(updated),
      epss: { percentage: score, percentile: 1 - score },
      ...more,
    });
  add("a", "01-10", "05-10", 0.9, { package: "@scope/a", cve_id: "CVE-2099-1000", cwes: [79], severity: "high" });
  add("b", "02-10", "02-11", 0.1, { package: "b", ecosystem: "pip", cwes: [22], withdrawn_at: on("02-11") });
  add("c", "03-10", "03-11", 0.4, { package: "c", fixedIn: "1.10.0" });
  add("d", "04-10", "04-11", 0, { type: "malware" });
  return sandbox;
}

test.each([
  [{}, "cba"],
  [{ ghsaId: "GHSA-xxxx-xxxx-2225" }, "b"],
  [{ cveId: "CVE-2099-1000" }, "a"],
  [{ type: "malware" }, "d"],
  [{ ecosystem: "pip" }, "b"],
  [{ severity: "high" }, "a"],
  [{ cwes: ["CWE-79", 22] }, "ba"],
  [{ cwes: 22 }, "b"],
  [{ isWithdrawn: true }, "b"],
  [{ isWithdrawn: false }, "ca"],
  [{ affects: "@scope/a" }, "a"],
  [{ affects: ["c@1.9.0", "b@2.1.0"] }, "c"],
  [{ published: "2026-02-10" }, "b"],
  [{ published: ">2026-02-10" }, "c"],
  [{ updated: "2026-03-01..*" }, "ca"],
  [{ modified: "<=2026-02-10T13:00:00+01:00" }, "ba"],
  [{ epssPercentage: ">=0.4" }, "ca"],
  [{ epssPercentile: "0.5..0.7" }, "c"],
  [{ sort: "updated" }, "acb"],
  [{ sort: "epss_percentage", direction: "asc" }, "bca"],
])("the filter %j finds %s", async (filter, expected) => {
  expect(summaries(await call(await database(), "listGlobalAdvisories", filter)).join("")).toBe(expected);
});

test.each([
  [{}, "cba"],
  [{ sort: "updated", limit: 2 }, "ac"],
  [{ sort: "epss_percentile", direction: "asc" }, "acb"],
])("a long list of packages is split, and the parts are merged for %j", async (order, expected) => {
  const sandbox = await database();
  const others = (group: number) => Array.from({ length: 500 }, (_, i) => `@group-${group}/package-${i}@1.0.0`);
  const affects = ["b", ...others(1), "c", ...others(2), "@scope/a", ...others(3), "b@1.0.0"];
  expect(summaries(await call(sandbox, "listGlobalAdvisories", { affects, ...order })).join("")).toBe(expected);
  expect(sandbox.requests.length).toBeGreaterThan(3);
  expect(sandbox.requests.length).toBeLessThan(20);
});

test("an empty list of packages matches nothing, and asks nothing", async () => {
  const sandbox = await openSandbox();
  expect(await call(sandbox, "listGlobalAdvisories", { affects: [] })).toEqual([]);
  expect(sandbox.requests).toEqual([]);
});

test("cursors are followed to the end, or to the limit", async () => {
  const sandbox = await openSandbox();
  for (let i = 0; i < 250; i++) addGlobalAdvisory(sandbox.world, { ecosystem: "go" });
  expect(await call(sandbox, "listGlobalAdvisories", { ecosystem: "go" })).toHaveLength(250);
  expect(sandbox.requests).toHaveLength(3);
  sandbox.clearLog();
  expect(await call(sandbox, "listGlobalAdvisories", { ecosystem: "go", limit: 101 })).toHaveLength(101);
  expect(sandbox.requests).toHaveLength(2);
});
