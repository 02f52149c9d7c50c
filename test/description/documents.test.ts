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

function templatesIn(file: string, text: string): Template[] {
  const found: Template[] = [];
  const visit = (node: ts.Node) => {
    if (ts.isTaggedTemplateExpression(node) && node.tag.getText() === "gql") {
      const name = ts.isVariableDeclaration(node.parent) ? node.parent.name.getText() : undefined;
      found.push({ file, name, literal: node.template });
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
  const documents = documentsOf(files.flatMap((file) => templatesIn(file, readFileSync(join(ROOT, file), "utf8"))));
  expect(documents).not.toEqual([]);
  expect(documents.flatMap(errorsOf)).toEqual([]);
});

test("a wrong field is found in a part from another file", () => {
  const templates = [
    ...templatesIn("part.ts", "export const FIELDS = gql`login shoeSize`;"),
    ...templatesIn("query.ts", "const WHO = gql`query Who { viewer { ${FIELDS} } }`;"),
  ];
  expect(documentsOf(templates).flatMap(errorsOf)).toEqual([expect.stringMatching(/^query.ts WHO: .*shoeSize/)]);
});
