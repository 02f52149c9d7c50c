import type { Marks } from "./fields";
import { childrenOf, hasSecretMark, treeOf, type SchemaNode } from "./schema";
import type { Field } from "./kind";

const TOP_LEVEL_ONLY = [
  "identity",
  "local",
  "creationOnly",
  "derived",
  "setByIgnoring",
] as const satisfies (keyof Marks)[];

/** Fails at definition for a mark that would have no effect where it is. */
export function requireWellPlacedMarks(kind: string, fields: Field[]): void {
  const visit = (node: SchemaNode, path: string, isNested: boolean): void => {
    const problem = misplacedIn(node, isNested);
    if (problem) throw new Error(`${kind}: the input ${path} ${problem}.`);
    if (node.type === "object") for (const [key, child] of node.keys) visit(child, `${path}.${key}`, true);
    if (node.type === "object" && node.rest) visit(node.rest, `${path}[*]`, true);
    if (node.type === "union") for (const option of node.options) visit(option, path, true);
    if ("entry" in node) visit(node.entry, `${path}[*]`, true);
  };
  for (const { name, schema, derived, setByIgnoring = [] } of fields) {
    visit(treeOf(schema), name, false);
    const missing = [...setByIgnoring, derived?.from ?? name].find((other) => !fields.some((f) => f.name === other));
    if (missing) throw new Error(`${kind}: the input ${name} has a mark that names "${missing}", which is no input.`);
  }
}

function misplacedIn(node: SchemaNode, isNested: boolean): string | undefined {
  const { unordered, keyedBy, caseless, closed, canonical, identity } = node.marks;
  const options = optionsOf(node);
  const canBe = (type: SchemaNode["type"]): boolean => options.some((option) => option.type === type);
  const topLevel = isNested && TOP_LEVEL_ONLY.find((mark) => node.marks[mark]);
  if (topLevel) return `is marked \`${topLevel}\`, which only a top-level input can be`;
  // A canonical form may be the list that an object wraps.
  if (unordered && !canBe("list") && !canonical) return "is marked `unordered`, but is not a list";
  if (closed && !canBe("object")) return "is marked `closed`, but is not an object";
  if (caseless && !canBe("record") && !holdsText(node)) {
    return "is marked `caseless`, but is not a string, a list of strings or a record";
  }
  if ((canonical ?? identity) && childrenOf(node).some(hasSecretMark)) {
    return `is marked \`${canonical ? "canonical" : "identity"}\`, so it is compared as a whole and cannot hold a secret`;
  }
  return keyedBy === undefined ? undefined : misplacedKey(options, keyedBy);
}

function misplacedKey(options: SchemaNode[], keyedBy: string): string | undefined {
  const entries = options.flatMap((option) => (option.type === "list" ? optionsOf(option.entry) : []));
  if (entries.length === 0) return "is marked `keyedBy`, but is not a list";
  const keys = entries.map((entry) => (entry.type === "object" ? entry.keys.get(keyedBy) : undefined));
  if (keys.some((key) => !key || key.optional))
    return `is keyed by "${keyedBy}", which is not a required key of every entry`;
  return keys.some((key) => key && hasSecretMark(key)) ? `is keyed by "${keyedBy}", which is secret` : undefined;
}

function optionsOf(node: SchemaNode): SchemaNode[] {
  return node.type === "union" ? node.options.flatMap(optionsOf) : [node];
}

function holdsText(node: SchemaNode): boolean {
  return optionsOf(node).some((each) => (each.type === "list" ? holdsText(each.entry) : each.type === "string"));
}
