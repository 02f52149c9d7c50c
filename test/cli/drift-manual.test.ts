import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { RULES } from "../../gitops/drift/rules";
import { ROOT } from "../../scripts/files";

const page = (name: string): string => readFileSync(join(ROOT, "docs", name), "utf8");

it.each(Object.values(RULES).map(({ id }) => id))("the manual explains the drift rule %s", (id) => {
  expect(page("drift.md")).toContain(`| \`${id}\` `);
});

it.each(["drift.md", "lifecycle.md"])("%s gives the time in which an overwrite can go unseen", (name) => {
  expect(page(name)).toContain("overwrite within three seconds");
});

it("the workflows' guide gives the Apps the permission that shows the plan", () => {
  expect(page("gitops.md")).toContain("`organization_plan: read`");
});
