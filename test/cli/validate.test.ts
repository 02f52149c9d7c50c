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

test("gives the problems as a report, in the format that is asked for", async () => {
  const bad = { "repos/web.yaml": "\nhasWiki: 3" };
  const file = expect.stringMatching(/org\/repos\/web\.yaml$/);
  const json = await validate(bad, "--format=json");
  expect([json.code, JSON.parse(json.stdout).findings]).toMatchObject([
    1,
    [{ rule: "invalid-data", source: { file, line: 2, column: 10 }, message: expect.stringMatching(/^hasWiki: /) }],
  ]);
  const [result] = JSON.parse((await validate(bad, "--format=sarif")).stdout).runs[0].results;
  expect(result.locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: file },
    region: { startLine: 2, startColumn: 10 },
  });
  expect((await validate(bad, "--format=markdown")).stdout).toContain("org/repos/web.yaml:2:10` hasWiki:");
  const valid = await validate(FILES, "--format=json");
  expect([valid.code, JSON.parse(valid.stdout)]).toMatchObject([0, { status: "clean", checked: 3 }]);
  expect((await validate(FILES, "--format=json", "--show=web")).stderr).toContain("Leave out --format");
});
