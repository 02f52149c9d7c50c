import { describe, expect, test } from "vitest";
import { inputsIn, named, problemsIn, read } from "./support";

describe("values read as their author meant", () => {
  const AWKWARD = ["007", "no", "000000", "1e3", "null", "true", "0x1F", "1_000", "2024-01-01"];

  test("logins, colours, names and texts stay text", () => {
    const inputs = inputsIn({
      "org.yaml": `members: [${AWKWARD.join(", ")}]\nvariables: { A: 1.10, B: no, C: 007, D: "null", "ON": on }`,
      "repos/007.yaml": "description: 1e3\nlabels: { 1e3: { color: 000000 }, no: { color: 1e3000 }, null: {} }",
    });
    expect(inputs["org/members"]).toEqual({ members: AWKWARD });
    expect(["a", "b", "c", "d", "on"].map((name) => inputs[`org/variables/${name}`].value)).toEqual([
      "1.10",
      "no",
      "007",
      "null",
      "on",
    ]);
    expect(inputs["repos/007"]).toEqual({ name: "007", description: "1e3" });
    expect(inputs["repos/007/labels"].labels).toEqual({
      "1e3": { color: "000000" },
      no: { color: "1e3000" },
      null: {},
    });
  });

  test("an input that takes a boolean, a number or an id gets one", () => {
    const inputs = inputsIn({
      "org.yaml": "members: [1234, { id: 1234 }]\nartifactRetention: { days: 030 }",
      "repos/web.yaml": "hasWiki: no\nhasIssues: True\nhasProjects: 'false'",
    });
    expect(inputs).toEqual({
      "org/members": { members: ["1234", 1234] },
      "org/artifactRetention": { days: 30 },
      "repos/web": { name: "web", hasWiki: false, hasIssues: true, hasProjects: false },
    });
  });

  const TEXT = "description: Café\nfiles:\n  NOTICE:\n    content: |\n      one\n      two\n";
  test.each([
    ["web.yml", TEXT],
    ["web.YAML", TEXT.replaceAll("\n", "\r\n")],
    ["web.yaml", `\uFEFF${TEXT}`],
    ["web.yaml", `# a comment\n---\n${TEXT}...\n`],
    ["web.yaml", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ])("%s, form %#", (name, content) => {
    expect(inputsIn({ [`repos/${name}`]: content })).toEqual({
      "repos/web": { name: "web", description: "Café" },
      "repos/web/files/NOTICE": { repository: "web", path: "NOTICE", content: "one\ntwo\n" },
    });
  });

  test("an empty file declares its repository, and notes for people are passed over", () => {
    const files = { "repos/.github.yaml": "", "repos/web.yaml": "# soon\n", "org.yaml": "", "presets.yaml": "" };
    const inputs = inputsIn({ ...files, "README.md": "a: [", "repos/.gitkeep": "", "repos/CODEOWNERS": "*" });
    expect(inputs).toEqual({ "repos/.github": { name: ".github" }, "repos/web": { name: "web" } });
  });

  test("anchors and merge keys work, and their values say that they are shared", () => {
    const data = read({
      "repos/web.yaml":
        "labels:\n  bug: &red { color: ff0000, description: Broken }\n  crash: *red\n  slow: { description: Slow, <<: *red }",
    });
    const labels = named(data, "repos/web/labels");
    expect(labels.inputs.labels).toMatchObject({
      crash: { color: "ff0000", description: "Broken" },
      slow: { color: "ff0000", description: "Slow" },
    });
    const origins = ["bug.color", "crash.color", "slow.color", "slow.description"].map((path) =>
      labels.originOf(["labels", ...path.split(".")]),
    );
    expect(origins.map(({ line, isAlias = false }) => [line, isAlias])).toEqual([
      [2, false],
      [2, true],
      [2, true],
      [4, false],
    ]);
  });
});

describe("presets", () => {
  const presets = `
base:
  hasWiki: false
  topics: [a, b]
  variables: { REGION: eu, TIER: low }
  labels: { bug: { color: ff0000, description: Broken }, old: {} }
  labelsOptions: { exclusive: true }
service:
  extends: base
  variables: { tier: high }
library:
  extends: base
  hasIssues: false
`;

  test("maps merge, lists replace, null takes away, and a shared parent counts once", () => {
    const own =
      "extends: [service, library]\nhasWiki: null\ntopics: [c]\nvariables: { region: ~ }\n" +
      "labels: { BUG: { color: 00ff00 }, old: null }";
    expect(inputsIn({ "presets.yaml": presets, "repos/web.yaml": own })).toEqual({
      "repos/web": { name: "web", topics: ["c"], hasIssues: false },
      "repos/web/variables/tier": { repository: "web", family: "actions", name: "tier", value: "high" },
      "repos/web/labels": {
        repository: "web",
        labels: { BUG: { color: "00ff00", description: "Broken" } },
        exclusive: true,
      },
    });
  });

  test("every value knows its file, line, column and preset", () => {
    const data = read({
      "presets.yaml": presets,
      "repos/web.yaml": "extends: service\nlabels:\n  bug: { color: 00ff00 }",
    });
    const labels = named(data, "repos/web/labels");
    expect(labels.originOf(["labels", "bug", "color"])).toEqual({
      file: "org/repos/web.yaml",
      line: 3,
      column: 17,
      path: ["labels", "bug", "color"],
    });
    expect(named(data, "repos/web").originOf(["topics", 1])).toEqual({
      file: "org/presets.yaml",
      line: 4,
      column: 15,
      path: ["base", "topics", 1],
      preset: "base",
    });
    expect(labels.originOf(["exclusive"]).path).toEqual(["base", "labelsOptions", "exclusive"]);
    expect(labels.originOf(["repository"])).toMatchObject({ file: "org/repos/web.yaml", line: 1 });
    const tier = named(data, "repos/web/variables/tier");
    expect([tier.file, tier.originOf(["value"]).preset]).toEqual(["org/repos/web.yaml", "service"]);
  });

  test("a selector sees a repository's file, what it extends, and the selected presets before it", () => {
    const { repositories } = read({
      "presets.yaml": `
all: { appliesTo: {}, visibility: private }
open: { visibility: public }
licensed: { appliesTo: { visibility: public, except: [legacy-*] }, hasWiki: true }
tagged: { appliesTo: { topics: [pci], archived: false }, hasWiki: false }`,
      "repos/a.yaml": "",
      "repos/b.yaml": "extends: open",
      "repos/c.yaml": "topics: [pci]",
      "repos/d.yaml": "topics: [pci]\narchived: true",
      "repos/legacy-e.yaml": "visibility: public",
    });
    expect(repositories.map(({ presets }) => presets.join())).toEqual([
      "all",
      "all,licensed,open",
      "all,tagged",
      "all",
      "all",
    ]);
  });

  test("a selector does not guess a visibility", () => {
    const selecting = "inner: { appliesTo: { names: [w*], except: [{ visibility: public }] } }";
    expect(problemsIn({ "presets.yaml": selecting, "repos/web.yaml": "", "repos/api.yaml": "" })).toEqual([
      expect.stringMatching(/^repos\/web.yaml:1:1: the preset "inner" selects by visibility.*Add `visibility`/),
    ]);
  });
});

test("adopt and protect hold for all below them, and other options for their own resource", () => {
  const data = read({
    "repos/web.yaml":
      "adopt: true\nprotect: true\nonDelete: archive\nignoreChanges: [description]\n" +
      "variables: { A: a, B: { value: b, adopt: false, protect: false, retainOnDelete: true } }",
  });
  expect(data.resources.map(({ inputs, options }) => [inputs.adopt, inputs.onDelete, options])).toEqual([
    [true, "archive", { protect: true, ignoreChanges: ["description"] }],
    [true, undefined, { protect: true }],
    [false, undefined, { retainOnDelete: true }],
  ]);
});

test("an entry that gives its own name input has its key as a label", () => {
  const inputs = inputsIn({
    "teams/payments.yaml": "name: Payments\nmembers: [ana]",
    "repos/web.yaml": "files:\n  A: { content: a }\n  A on dev: { path: A, branch: dev, content: b }",
  });
  expect(inputs["teams/payments/members"]).toEqual({ team: "Payments", members: ["ana"] });
  expect(inputs["repos/web/files/A on dev"]).toEqual({ repository: "web", path: "A", branch: "dev", content: "b" });
});

describe("order", () => {
  test("each resource waits for what it names or needs, and for nothing else", () => {
    const { resources } = read({
      "org.yaml": `
members: [ana]
actionsPermissions: { enabledRepositories: selected, repositories: [web] }
secrets: { NPM: { fromConfig: npm, visibility: selected } }
dependabotSecrets: { NPM: { fromConfig: npm } }
hostedRunners: { big: { imageId: ubuntu-latest, size: 8-core, runnerGroupId: builders } }
runnerGroups: { builders: {} }`,
      "teams/a-child.yaml": "parent: Z Parent\nmembers: [ana]",
      "teams/z-parent.yaml": "name: Z Parent",
      "repos/api.yaml": "template: web\nfiles: { x: { content: x } }",
      "repos/web.yaml": `
access: { teams: { write: [a-child, elsewhere] } }
actionsPermissions: { enabled: true }
orgSecretGrants: { npm: {} }
workflows: { ci.yml: { enabled: true } }
files: { ci.yml: { content: x } }`,
    });
    const needs = resources.flatMap(({ name, dependsOn }) =>
      dependsOn.length > 0 ? [[name, dependsOn.map((each) => each.name).sort()]] : [],
    );
    expect(Object.fromEntries(needs)).toEqual({
      "org/actionsPermissions": ["repos/web"],
      "org/hostedRunners/big": ["org/runnerGroups/builders"],
      "teams/a-child": ["teams/z-parent"],
      "teams/a-child/members": ["org/members", "teams/a-child"],
      "repos/api": ["repos/web"],
      "repos/api/files/x": ["repos/api"],
      "repos/web/access": ["repos/web", "teams/a-child"],
      "repos/web/actionsPermissions": ["org/actionsPermissions", "repos/web"],
      "repos/web/orgSecretGrants/npm": ["org/secrets/npm", "repos/web"],
      "repos/web/workflows/ci.yml": ["repos/web", "repos/web/files/ci.yml"],
      "repos/web/files/ci.yml": ["repos/web"],
    });
    for (const [index, { dependsOn }] of resources.entries()) {
      for (const needed of dependsOn) expect(resources.indexOf(needed)).toBeLessThan(index);
    }
  });

  test("a circle is a problem", () => {
    expect(problemsIn({ "teams/a.yaml": "parent: b", "teams/b.yaml": "parent: a" })).toEqual([
      expect.stringMatching(/^teams\/b.yaml:1:1: refers to org\/teams\/a.yaml:1:1, which leads back here/),
    ]);
  });
});

describe("renames", () => {
  test("a name does not depend on the file or preset that gives an entry, nor on its case", () => {
    const before = read({ "repos/Web.yml": "variables: { region: eu }" });
    const after = read({ "presets.yaml": "p: { variables: { REGION: eu } }", "repos/web.yaml": "extends: p" });
    expect(after.resources.map(({ name }) => name)).toEqual(before.resources.map(({ name }) => name));
  });

  test("former names reach all inside an object, and what stands under its name", () => {
    const data = read({
      "org.yaml":
        "codeSecurityConfigurations: { new: { formerNames: [old] } }\ncodeSecurityAttachments: { new: { scope: all } }",
      "repos/ledger.yaml": "formerNames: [Books]\nvariables: { B: { value: x, formerNames: [A] } }",
    });
    expect(named(data, "repos/ledger/variables/b").aliases).toEqual([
      "repos/ledger/variables/a",
      "repos/books/variables/b",
      "repos/books/variables/a",
    ]);
    expect(named(data, "org/codeSecurityAttachments/new").aliases).toEqual(["org/codeSecurityAttachments/old"]);
  });

  test.each([
    [{ "repos/books.yaml": "" }, /^repos\/ledger.yaml:1:15: .*"books" is also a name.*org\/repos\/books.yaml/],
    [{ "repos/other.yaml": "formerNames: [books]" }, /^repos\/other.yaml:1:15: .*org\/repos\/ledger.yaml/],
    [
      { "repos/api.yaml": "template: books" },
      /^repos\/api.yaml:1:11: template: this repository is now called "ledger"/,
    ],
    [{ "org.yaml": "secrets: { B: { formerNames: [A] } }" }, /^org.yaml:1:31: .*cannot be renamed/],
  ])("a rename that could lose something is refused: %j", (files, message) => {
    expect(problemsIn({ "repos/ledger.yaml": "formerNames: [books]", ...files })).toEqual([
      expect.stringMatching(message),
    ]);
  });
});
