import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";
import { kinds } from "../resources";
import { filesUnder, ROOT } from "../scripts/files";

/** The generated sdk/ names every kind, and the sandbox has its own model of the API. */
const SHARED_CODE = ["api", "provider", "datafiles", "policy", "gitops", "cli"];
const ABOUT_KINDS = ["policy/rules/", "policy/baseline/"];
/** Text for people: the program that `charter init` writes, and examples in help and messages. */
const EXAMPLES = { "cli/commands/init.ts": /new charter\./, "cli/flags.ts": /OrgSecret\//, "": /such as/ };
/** Modules of resources/ that belong to no area. */
const REGISTRY = /\/resources(\/[\w-]+|\/registry\/[\w-]+)?(\.js)?$/;
/** The review of token requests is a rule of the policy file about that area. */
const MAY_IMPORT_AN_AREA = ["gitops/audit/token-review.ts"];
/** The provider gives every kind of a repository its input `repository`, so it must say what that refers to. */
const PARENT = "provider/referent.ts: Repository";

const names = new Set(kinds.map(({ name }) => name));

/** The kinds that a file's texts name, and the areas that it imports. Comments and identifiers do not count. */
function mentionsIn(file: string, source: string) {
  const found: string[] = [];
  const isExample = (text: string) =>
    Object.entries(EXAMPLES).some(([path, sign]) => file.startsWith(path) && sign.test(text));
  const visit = (node: ts.Node) => {
    if (ts.isStringLiteral(node) || ts.isTemplateLiteralToken(node) || ts.isRegularExpressionLiteral(node)) {
      const whole = ts.findAncestor(node, ts.isTemplateExpression)?.getText() ?? node.text;
      if (!isExample(whole)) found.push(...(node.text.match(/\w+/g) ?? []).filter((word) => isKind(word, node.text)));
      const isArea = /^\.[./]*\/resources\//.test(node.text) && !REGISTRY.test(node.text);
      if (isArea && !MAY_IMPORT_AN_AREA.includes(file)) found.push(node.text);
    }
    if (ts.isPropertyAssignment(node) && ts.isIdentifier(node.name) && names.has(node.name.text)) {
      found.push(node.name.text);
    }
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, source, ts.ScriptTarget.Latest, true));
  return found;
}

/** A name of one word, such as Team, may also start a sentence. */
function isKind(word: string, text: string) {
  return names.has(word) && (word === text || /.[A-Z]/.test(word));
}

test("shared code names no kind and imports no area", () => {
  const files = SHARED_CODE.flatMap((folder) => filesUnder(join(ROOT, folder)).map((file) => `${folder}/${file}`))
    .map((file) => file.replaceAll("\\", "/"))
    .filter((file) => file.endsWith(".ts") && !ABOUT_KINDS.some((folder) => file.startsWith(folder)));
  expect(files.length).toBeGreaterThan(100);
  const mentions = files.flatMap((file) =>
    mentionsIn(file, readFileSync(join(ROOT, file), "utf8")).map((mention) => `${file}: ${mention}`),
  );
  expect(mentions, mentions.join("\n")).toEqual([PARENT]);
});

test.each([
  'if (kind.name === "OrgWebhook") return;',
  'type Facts = Name extends "RunnerGroup" ? 1 : 2;',
  "const needs = { OrgSecret: 1 };",
  "/^(OrgSecret|RepoSecret)$/.test(name);",
  'import { orgWebhook } from "../resources/webhooks/webhook";',
])("the check notices %s", (source) => {
  expect(mentionsIn("policy/new.ts", source)).not.toEqual([]);
});
