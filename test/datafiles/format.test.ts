import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { FORMAT_VERSION, layoutOf, readOrganization } from "../../datafiles";
import { kinds } from "../../resources";
import { kindsBefore } from "../../resources/data-layout";
import { ROOT } from "../../scripts/files";
import { dataFilesIn } from "../support/docs";
import { inputsIn, withMarkers } from "./support";

describe.each(Array.from({ length: FORMAT_VERSION }, (_, index) => index + 1))("version %i", (version) => {
  const cwd = join(ROOT, "test", "fixtures", `data-version-${version}`);
  const stored = (file: string) => readFileSync(join(cwd, file), "utf8");

  test("declares the same resources under the same names", () => {
    const found = readOrganization("org", { cwd }).resources.map(({ name, kind, inputs, aliases, options }) => [
      name,
      { kind: kind.name, inputs: withMarkers(inputs), aliases, options },
    ]);
    expect(Object.fromEntries(found)).toEqual(JSON.parse(stored("resources.json")));
  });

  test("keeps the key of every kind", () => {
    const places = layoutOf(kinds).places.map(
      ({ kind, parent, key, style, nameField }) =>
        `${kind.name} ${parent?.key ?? "-"} ${key} ${style} ${nameField?.name ?? "-"}`,
    );
    expect(places).toEqual(expect.arrayContaining(stored("places.txt").trim().split("\n")));
  });
});

test("the kinds that come before others exist", () => {
  const names = kinds.map(({ name }) => name);
  // Without a nature, a kind has only those that are listed for it.
  expect(names).toEqual(
    expect.arrayContaining([...new Set(kinds.flatMap((kind) => kindsBefore({ ...kind, nature: undefined })))]),
  );
});

test("the manual's example reads as it says", () => {
  expect(inputsIn(dataFilesIn("docs/data-files.md"))).toMatchObject({
    "repos/ledger": { name: "ledger", description: "The ledger", visibility: "private", deleteBranchOnMerge: true },
    "repos/ledger/access": { repository: "ledger", teams: { write: ["payments"] } },
    "repos/ledger/environments/production": { name: "production", reviewers: { teams: ["payments"] } },
    "repos/ledger/secrets/deploy_key": { name: "DEPLOY_KEY", value: "<config ledgerDeployKey>" },
  });
});
