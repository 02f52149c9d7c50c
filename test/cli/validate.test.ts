import { join } from "node:path";
import { expect, test } from "vitest";
import { configure } from "../../cli/commands/validate";
import { writeOrg, type Files } from "../datafiles/support";
import { filesIn, runCommand, temporaryFolder } from "../support/command";

async function validate(files: Files, ...flags: string[]) {
  const project = writeOrg(files);
  const { code, stdout, stderr } = await runCommand(configure, [join(project, "org"), ...flags], {});
  return { code, stdout: stdout.replaceAll(`${project}/`, ""), stderr: stderr.replaceAll(`${project}/`, "") };
}

const FILES = {
  "presets.yaml": "service:\n  topics: [api]\n  hasWiki: false\n  secrets: { KEY: { fromConfig: key } }",
  "repos/web.yaml": 'extends: service\nhasWiki: null\ndescription: "007"\nfiles: { A: { content: "a\\n\\e[2J" } }',
};

test("counts what a valid folder declares", async () => {
  expect(await validate(FILES)).toEqual({ code: 0, stdout: "org is valid: 3 resources in 2 files.\n", stderr: "" });
});

test("shows a repository's merged values, and the preset of each", async () => {
  expect((await validate(FILES, "--show", "WEB")).stdout).toBe(`# org/repos/web.yaml, over service

topics: [ api ] # service
secrets:
  KEY:
    value: { fromConfig: key } # service
description: "007"
files:
  A:
    content: "a\\n\\u001b[2J"
`);
  expect(await validate(FILES, "--show", "wbe")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('mean "web"?'),
  });
});

test("lists the problems, and writes the schemas all the same", async () => {
  const out = temporaryFolder();
  const { code, stdout, stderr } = await validate(
    { "repos/web.yaml": "hasWiki: 3\ntopics: a" },
    "--write-schemas",
    out,
  );
  expect([code, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/2 problems:\norg\/repos\/web.yaml:1:10: hasWiki: .*\norg\/repos\/web.yaml:2:9: topics: /);
  expect(Object.keys(filesIn(out))).toEqual(["org", "presets", "repos", "teams"].map((name) => `${name}.schema.json`));
});
