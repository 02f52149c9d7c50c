import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../../scripts/files";
import { linkedFiles, pages } from "../support/docs";

// test/package checks the tarball itself, and is too slow for every run.
test("the README and the manual link only to what the package holds", () => {
  const { files } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  const packaged = [...files, "README.md", "LICENSE", "package.json"];
  const targets = pages().flatMap((page) => linkedFiles(page));
  expect(targets).toContain("docs/reference/README.md");
  expect([...pages(), ...targets].filter((path) => !packaged.includes(path.split("/")[0]))).toEqual([]);
});
