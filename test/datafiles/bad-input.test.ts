import { mkdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { LIMITS } from "../../datafiles";
import { UNKNOWN } from "../../provider/compare";
import { temporaryFolder } from "../support/command";
import { inputsIn, problemsAt, problemsIn, writeOrg, type Files } from "./support";

const inRepository = (text: string | Buffer) => problemsIn({ "repos/web.yaml": text });
const only = (pattern: RegExp) => [expect.stringMatching(pattern)];
const times = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => line(index));

test("all problems are reported at once, each with its place and a fix, and one in a preset only once", () => {
  const problems = problemsIn({
    "presets.yaml":
      "a: { extends: b }\nb: { extends: a }\nservice:\n  labels: { bug: { color: red } }\nunused: { hasWiki: maybe }",
    "repos/api.yaml": "extends: service\ndescripton: x\nhas_issues: true\nvisibility: privat",
    "repos/docs.yaml": "extends: [service, servise]\ntopics: [a]\ntopics: [b]",
    "repos/web.yaml": "variables:\n  A: {}\n  a: x",
    "repos/Web.yml": "",
  });
  expect(problems).toEqual([
    "presets.yaml:2:15: b.extends: these presets extend each other in a circle: a → b → a. Remove one link.",
    "presets.yaml:4:27: service.labels.bug.color: must be six hexadecimal digits without #, such as d73a4a.",
    "presets.yaml:5:20: unused.hasWiki: must be true or false.",
    'repos/api.yaml:2:1: descripton: is not a known key. Did you mean "description"?',
    'repos/api.yaml:3:1: has_issues: is not a known key. Did you mean "hasIssues"?',
    'repos/api.yaml:4:13: visibility: must be public, private, or internal. Did you mean "private"?',
    'repos/docs.yaml:1:20: extends[1]: there is no preset "servise". Did you mean "service"?',
    'repos/docs.yaml:3:1: the key "topics" is on line 2 already. Join the two, or remove one.',
    "repos/web.yaml:1:1: declares the same repository as org/repos/Web.yml:1:1. Join the two, or remove one.",
    "repos/web.yaml:2:3: variables.A: value is required.",
    "repos/web.yaml:3:3: variables.a: differs only in case from line 2. Remove one of the two.",
  ]);
});

test.each<[string | Buffer, RegExp]>([
  ["labels:\n\tbug: {}", /:2:1: a tab cannot indent/],
  ["description: Note: this", /:1:14: .*in quotes/],
  ["labels:\n  bug:\n    color: #d73a4a", /:3:\d+: labels.bug.color: has no value.*`#` starts a comment/],
  ["labels: { v1.x: { color: red } }", /:1:26: labels\["v1.x"\].color: must be six/],
  ["topics:", /:1:8: topics: has no value. Write \[\]/],
  ["topics: api", /:1:9: topics: must be a list/],
  ["- a", /:1:1: must be a map/],
  ["hasWiki: true\n---\nhasWiki: false", /:2:1: a file holds one document/],
  ["description: !include other.yaml", /:1:\d+: `!` starts a tag/],
  ["topics: [*-api]", /:1:10: `\*` starts an alias/],
  ["topics: &a [*a]", /:1:13: `\*` starts an alias/],
  ["squashMergeCommitMessage: BLANK", /:1:27: squashMergeCommitMessage: needs allowSquashMerge/],
  ["files: { a: { content: a }, b: { path: a, content: b } }", /:1:29: files.b: declares the same object as .*:1:10/],
  [Buffer.from("description: Café", "latin1"), /:1:17: .*Save the file as UTF-8/],
])("%j", (text, message) => {
  expect(inRepository(text)).toEqual(only(message));
});

test.each<[Files, RegExp]>([
  [{}, /^org:1:1: the folder declares nothing/],
  [{ "org.yaml": "version: 1", "presets.yaml": "a: {}" }, /the folder declares nothing/],
  [{ "org.yaml": "version: 2\nnovelty: 1", "other.yaml": "" }, /^org.yaml:1:10: .*Upgrade pulumi-charter/],
  [{ "org.yaml": "members: [a]", "org.yml": "" }, /^org.yml:1:1: org\/org.yaml exists too/],
  [{ "repositories/web.yaml": "" }, /^repositories:1:1: .*Did you mean "repos"/],
  [{ "repos/web.yaml.txt": "" }, /End its name in .yaml/],
  [{ "repos/old/web.yaml": "" }, /Move its files up into repos/],
  [{ "repos/my web.yaml": "variables: { A: a }" }, /^repos\/my web.yaml:1:1: name /],
  [{ "repos/a.yaml": "name: B", "repos/b.yaml": "" }, /declares the same repository/],
  [{ "teams/a.yaml": "name: B C", "teams/b-c.yaml": "" }, /declares the same team/],
  [{ "presets.yaml": "a: [", "repos/web.yaml": "extends: a" }, /^presets.yaml:1:/],
  [{ "presets.yaml": "a: { formerNames: [x] }" }, /belongs to one repository/],
  [{ "presets.yaml": "a: { appliesTo: { topics: [Not A Topic] } }" }, /^presets.yaml:1:28: a.appliesTo.topics\[0\]/],
  [{ "org.yaml": "codeSecurityAttachments: { base: { scope: all } }" }, /:1:28: .*no such configuration.*give its id/],
])("the folder %j", (files, message) => {
  expect(problemsIn(files)).toEqual(only(message));
});

test("a missing folder is no empty organization", () => {
  expect(problemsAt(temporaryFolder())).toEqual(only(/there is no folder .*org\./));
});

describe("data stays within its bounds", () => {
  test.each([
    ["repos/web.yaml", "connection: other", /one organization on one server/],
    ["repos/web.yaml", "variables: { A: { value: a, org: other } }", /one organization on one server/],
    ["repos/web.yaml", "variables: { A: { value: a, repository: other/web } }", /follows from where/],
    ["repos/web.yaml", "fork: other/web", /a repository of this organization/],
    ["repos/web.yaml", "template: { id: 7 }", /a repository of this organization/],
    ["org.yaml", "runnerGroups: { a: { visibility: selected, repositories: [other/web] } }", /of this organization/],
    ["org.yaml", "codeSecurityConfigurations: { a: { enterprise: corp } }", /one organization on one server/],
    ["repos/web.yaml", "customProperties: { 4dabf18193072939515e22adb298388d: x }", /is reserved/],
    ["repos/web.yaml", "customProperties: { __pulumiAsset: x }", /is reserved/],
    ["repos/web.yaml", "labels: { __proto__: {} }", /is reserved/],
    ["repos/web.yaml", `template: ${UNKNOWN}`, /unknown value/],
  ])("%s: %s", (file, text, message) => {
    expect(problemsIn({ [file]: text })).toEqual(only(message));
  });

  const HOOK = "webhooks:\n  https://example.com/hook:\n    ";
  const TOKEN = `ghp_${"hunter2".repeat(5)}`;
  test.each([
    ["secrets: { A: hunter2 }", /a secret cannot be written in a file/],
    ["secrets: { A: { value: [hunter2] } }", /a secret cannot be written in a file/],
    ["secrets: { A: { encryptedValue: hunter2, keyId: k } }", /a secret cannot be written in a file/],
    [`${HOOK}secret: hunter2`, /a secret cannot be written in a file/],
    ["secrets: { A: *hunter2 }", /starts an alias/],
    ["secrets:\n  A: !hunter2 x", /starts a tag/],
    ["secrets:\n  A: |hunter2\n    x", /not valid YAML/],
    [`variables: { A: ${TOKEN} }`, /looks like a credential/],
    [`webhooks:\n  https://example.com/?token=hunter2: {}`, /looks like a credential/],
    ["secrets: { A: { fromConfig: charter:token } }", /no namespace but/],
    ["secrets: { A: { fromConfig: aws:secretKey } }", /no namespace but/],
    ["variables: { A: { fromConfig: deployKey } }", /can read this input/],
    ["settings: { description: { fromConfig: deployKey } }", /can read this input/],
    [`${HOOK}username: u\n    password: { fromConfig: deployKey }`, /can read this input/],
    ["webhooks: { a: { url: { fromConfig: deployKey } } }", /can read this input/],
    ["members: [{ fromConfig: exposed:who }]", /cannot come from config/],
  ])("a secret is neither taken nor shown: %j", (text, message) => {
    const problems = problemsIn({ "org.yaml": text });
    expect(problems).toEqual(only(message));
    expect(problems.join()).not.toContain("hunter2");
  });

  test("a key that was stored to be exposed can go where it is read", () => {
    const hook = "webhooks: { chat: { url: { fromConfig: exposed:chatUrl }, secret: { fromConfig: signing } } }";
    expect(inputsIn({ "org.yaml": hook })).toEqual({
      "org/webhooks/chat": { url: "<config exposed:chatUrl>", secret: "<config signing>" },
    });
  });

  test("a local file must be a real file in the folder for those", () => {
    const sourcing = (source: string) => ({
      "repos/web.yaml": `files: { A: { source: '${source}' } }`,
      "files/a/b": "",
    });
    expect(inputsIn(sourcing("./files/a/b"))["repos/web/files/A"].source).toBe("org/files/a/b");
    for (const source of [
      "../outside",
      "files/../../outside",
      "/outside",
      "files\\..\\..\\outside",
      "repos/web.yaml",
    ]) {
      expect(problemsIn(sourcing(source))).toEqual(only(/must be a path inside org\/files/));
    }
    expect(problemsIn(sourcing("files/a"))).toEqual(only(/there is no such file/));
    const project = writeOrg(sourcing("files/link/outside"));
    writeFileSync(join(project, "outside"), "");
    symlinkSync(project, join(project, "org/files/link"));
    expect(problemsAt(project)).toEqual(only(/symbolic link/));
  });

  test.each(["data", "data/org", "data/org/repos", "data/org/repos/web.yaml", "data/org/org.yaml"])(
    "%s cannot be a link",
    (path) => {
      const project = temporaryFolder();
      mkdirSync(join(project, "data"));
      writeOrg({ "repos/web.yaml": "", "org.yaml": "members: [a]" }, join(project, "data"));
      expect(problemsAt(project, "data/org")).toEqual([]);
      renameSync(join(project, path), join(project, "outside"));
      symlinkSync(join(project, "outside"), join(project, path));
      expect(problemsAt(project, "data/org")).toEqual(only(new RegExp(`^${path}:1:1: is a symbolic link`)));
    },
  );
});

describe("limits", () => {
  test("size, depth and aliases", () => {
    expect(inRepository("#".repeat(LIMITS.fileBytes + 1))).toEqual(only(/limit of 1 MB/));
    expect(inRepository(`topics: ${"[".repeat(500_000)}`)).toEqual(only(/:1:\d\d: .*limit of 20 levels/));
    expect(inRepository(`topics: [&a a${", *a".repeat(1001)}]`)).toEqual(only(/limit of 1000 aliases/));
  });

  test("aliases that multiply cost nothing where no input takes them, and are counted where one does", () => {
    const laughs = times(15, (level) => `&a${level + 1} [${times(9, () => `*a${level}`)}]`);
    expect(inRepository(`description: [&a0 x, ${laughs}]`)).toEqual(only(/must be text/));
    const long = `topics: [&a ${"a".repeat(500_000)}${", *a".repeat(999)}]`;
    expect(inRepository(long)).toEqual(only(/over the limit of [\d,]+ characters/));
  });

  test("presets that multiply, or extend each other too deeply", () => {
    const repositories = Object.fromEntries(times(200, (index) => `repos/r${index}.yaml`).map((file) => [file, ""]));
    const large = `all: { appliesTo: {}, files: { a: { content: ${"a".repeat(500_000)} } } }`;
    expect(problemsIn({ "presets.yaml": large, ...repositories })).toEqual(only(/over the limit of [\d,]+ characters/));
    const chain = ["p0: {}", ...times(30, (index) => `p${index + 1}: { extends: p${index} }`)];
    expect(problemsIn({ "presets.yaml": chain.join("\n") })).toEqual(only(/^presets.yaml:21:.*limit of 20/));
  });

  test("problems", () => {
    const problems = inRepository(times(5000, (index) => `key${index}: 1`).join("\n"));
    expect([problems.length, problems.at(-1)]).toEqual([1001, expect.stringContaining("limit of 1000 problems")]);
  });
});

test("any text is read, or gets problems with a place", () => {
  const words = ["labels", "access", "teams", "write", "secrets", "fromConfig", "extends", "appliesTo", "name", "id"];
  const signs = [
    ": ",
    ":\n  ",
    "\n",
    "\n    ",
    "- ",
    "[",
    "]",
    "{ ",
    " }",
    ", ",
    "&a ",
    "*a",
    "<<: ",
    "? ",
    "null",
    '"',
    "7",
  ];
  const text = fc.array(fc.constantFrom(...words, ...signs), { maxLength: 14 }).map((parts) => parts.join(""));
  const project = temporaryFolder();
  const property = fc.property(text, text, (own, preset) => {
    writeOrg({ "repos/web.yaml": own, "presets.yaml": `p:\n  appliesTo: {}\n  ${preset}` }, project);
    for (const problem of problemsAt(project)) expect(problem).toMatch(/^\S+\.yaml:[1-9]\d*:[1-9]\d*: \S/);
  });
  fc.assert(property, { seed: 1, numRuns: 400 });
});
