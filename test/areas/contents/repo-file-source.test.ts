import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { projectFolderOf } from "../../../provider/project";
import { deployed, gist, scan, scratchFolder } from "../../drift/support";
import { fileAt, pushFile } from "../../support/contents";
import { takeWrites } from "../../support/sandbox";
import type { Program, ResourceOptions } from "../../support/stack";

const file = (inputs: object, options?: ResourceOptions): Program => ({
  it: ["RepoFile", { repository: "web", path: "rules.json", ...inputs }, options],
});

function local(content: string) {
  const source = join(scratchFolder(), "rules.json");
  writeFileSync(source, content);
  return source;
}

test("a change of the file is an update, and nothing else needs the file", async () => {
  const source = local("first version");
  const { sandbox, stack } = await deployed(file({ source }));
  expect(JSON.stringify(stack.export())).not.toContain("first version");
  expect(await stack.preview(file({ source }))).toEqual({ it: "same" });
  writeFileSync(source, "second version");
  expect(await stack.up(file({ source }))).toEqual({ it: "update" });
  expect((await fileAt(sandbox, "web", "rules.json"))?.text).toBe("second version");

  await pushFile(sandbox, "web", "rules.json", "by hand");
  await stack.up(file({ source }), { refresh: true });
  expect((await fileAt(sandbox, "web", "rules.json"))?.text).toBe("second version");

  rmSync(source);
  expect(await stack.refresh()).toEqual({});
  await pushFile(sandbox, "web", "rules.json", "by hand");
  expect(gist(await scan(stack))).toEqual([expect.stringMatching(/ it source$/)]);
  await stack.destroy();
  expect(await fileAt(sandbox, "web", "rules.json")).toBeUndefined();
});

test("a source whose changes are ignored is only seeded", async () => {
  const source = local("seed");
  const program = file({ source }, { ignoreChanges: ["source"] });
  const { sandbox, stack } = await deployed(program);
  writeFileSync(source, "later");
  await pushFile(sandbox, "web", "rules.json", "by hand");
  sandbox.clearLog();
  expect([await stack.up(program, { refresh: true }), takeWrites(sandbox)]).toEqual([{ it: "same" }, []]);
});

test.each<[string, (path: string) => void, string]>([
  ["missing", () => {}, "no such file"],
  ["a folder", (path) => mkdirSync(path), "must be a regular file"],
  ["a pipe", (path) => execFileSync("mkfifo", [path]), "must be a regular file"],
  [
    "too large",
    (path) => {
      writeFileSync(path, "");
      truncateSync(path, 101 * 1024 * 1024);
    },
    "at most 100 MB",
  ],
])("a source that is %s fails at preview, which does not quote its path", async (_, make, reason) => {
  const source = join(scratchFolder(), "hunter");
  make(source);
  const { stack } = await deployed({});
  const message = await stack.preview(file({ source })).catch(String);
  expect(message).toMatch(new RegExp(`source: .*${reason}`));
  expect(message).not.toContain("hunter");
});

test("large inline content is refused, and a state that has some moves to a source without a commit", async () => {
  const content = "x".repeat(4 * 1024 * 1024 + 1);
  const source = local(content);
  const { sandbox, stack } = await deployed(file({ source }));
  await expect(stack.preview(file({ content }))).rejects.toThrow(/content: must be at most 4 MB.*source/);
  const { inputs, outputs } = stack.resources.get("it")!;
  for (const props of [inputs, outputs]) {
    props.content = content;
    delete props.source;
    delete props.sourceSha;
  }
  delete outputs.__charter.memo;
  expect(await stack.refresh()).toEqual({});
  expect([await stack.up(file({ source })), takeWrites(sandbox)]).toEqual([{ it: "update" }, []]);
  expect(JSON.stringify(stack.export()).length).toBeLessThan(2000);
});

test("the project's folder is found from that of its program", () => {
  const project = scratchFolder();
  writeFileSync(join(project, "Pulumi.yaml"), "");
  mkdirSync(join(project, "src"));
  expect(projectFolderOf(join(project, "src"))).toBe(project);
});
