// The recordings hold only the documents that some test sent. This takes them all from the source.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse, validate } from "graphql";
import ts from "typescript";
import { expect, test } from "vitest";
import { filesUnder, ROOT } from "../../scripts/files";
import { publishedSchema } from "./graphql";

const PRODUCT = ["api", "provider", "resources", "policy", "gitops", "cli", "sdk"];

interface Template {
  file: string;
  /** The constant that holds it, if any does. */
  name?: string;
  literal: ts.TemplateLiteral;
}

/** Puts a query together at run time, from the fragments that `batchQueryOf` stands in for. */
const BATCH = join("provider", "batch", "query.ts");

/** Such as `FIELDS`, or `TEAMS.name`. */
function nameOf({ parent }: ts.Node): string | undefined {
  if (ts.isVariableDeclaration(parent)) return parent.name.getText();
  const holder = ts.isPropertyAssignment(parent) && nameOf(parent.parent);
  return holder ? `${holder}.${(parent as ts.PropertyAssignment).name.getText()}` : undefined;
}

/** The source of a query that asks for this fragment alone. */
function batchQueryOf({ properties }: ts.ObjectLiteralExpression) {
  const given = Object.fromEntries(
    properties.filter(ts.isPropertyAssignment).map(({ name, initializer }) => [name.getText(), initializer]),
  );
  const part = (node?: ts.Expression) =>
    !node ? "" : ts.isTaggedTemplateExpression(node) ? node.template.getText().slice(1, -1) : `\${${node.getText()}}`;
  const selection = `... on \${${given.on!.getText()}.name} { ${part(given.fields)} }`;
  return `gql\`query ($ids: [ID!]!) { nodes(ids: $ids) { ${selection} } } ${part(given.definitions)}\``;
}

function templatesIn(file: string, text: string): Template[] {
  const found: Template[] = [];
  const visit = (node: ts.Node) => {
    if (ts.isTaggedTemplateExpression(node) && node.tag.getText() === "gql") {
      found.push({ file, name: nameOf(node), literal: node.template });
    }
    if (ts.isCallExpression(node) && node.expression.getText() === "defineFragment") {
      found.push(...templatesIn(file, batchQueryOf(node.arguments[0] as ts.ObjectLiteralExpression)));
    }
    node.forEachChild(visit);
  };
  if (text.includes("gql`")) visit(ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true));
  return found;
}

/** The queries and mutations among the templates, each with the parts that it includes. */
function documentsOf(templates: Template[]) {
  const textOf = ({ file, literal }: Template): string => {
    if (ts.isNoSubstitutionTemplateLiteral(literal)) return literal.text;
    const spans = literal.templateSpans.map(({ expression, literal: after }) => {
      const named = templates.filter(({ name }) => name === expression.getText());
      const part = named.length === 1 ? named[0] : named.find((each) => each.file === file);
      if (!part) throw new Error(`${file}: ${expression.getText()} must name one constant that holds a gql template.`);
      return textOf(part) + after.text;
    });
    return literal.head.text + spans.join("");
  };
  return templates
    .map((template) => ({ place: `${template.file} ${template.name}`, text: textOf(template) }))
    .filter(({ text }) => /^\s*(query|mutation)\b/.test(text));
}

const errorsOf = ({ place, text }: { place: string; text: string }) =>
  validate(publishedSchema(), parse(text)).map(({ message }) => `${place}: ${message}`);

test("every GraphQL document of the product is valid in the published schema", () => {
  const files = PRODUCT.flatMap((folder) => filesUnder(join(ROOT, folder)).map((file) => join(folder, file)));
  const documents = documentsOf(
    files.filter((file) => file !== BATCH).flatMap((file) => templatesIn(file, readFileSync(join(ROOT, file), "utf8"))),
  );
  expect(documents.filter(({ text }) => text.includes("nodes(ids: $ids)")).length).toBeGreaterThan(5);
  expect(documents.flatMap(errorsOf)).toEqual([]);
});

test("a wrong field is found in a part from another file", () => {
  const templates = [
    ...templatesIn("part.ts", "export const FIELDS = gql`login shoeSize`;"),
    ...templatesIn("query.ts", "const WHO = gql`query Who { viewer { ${FIELDS} } }`;"),
  ];
  expect(documentsOf(templates).flatMap(errorsOf)).toEqual([expect.stringMatching(/^query.ts WHO: .*shoeSize/)]);
});
