// Writes values as YAML that reads back the same, and that hides nothing from a reviewer.
import { Document, isCollection, isPair, Scalar, visit, type YAMLMap, type YAMLSeq } from "yaml";
import { INVISIBLE } from "../literal";

const MERGE_KEY = "<<";
const MAX_FLOW_LENGTH = 70;

/** A whole document, with short innermost maps and lists on one line. With `flow`, all is on one line. */
export function yamlText(value: unknown, { flow = false } = {}): string {
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Scalar(_key, node) {
      const { value: text } = node;
      if (typeof text !== "string") return;
      // Block scalars drop or fold some white space, and only double quotes have escapes.
      if (text === MERGE_KEY || text.search(INVISIBLE) >= 0) node.type = Scalar.QUOTE_DOUBLE;
    },
    Collection(_key, node) {
      node.flow = flow || (node !== document.contents && isShortAndFlat(node));
    },
  });
  const text = document.toString({ lineWidth: 0, doubleQuotedAsJSON: true, flowCollectionPadding: false });
  return text.replace(INVISIBLE, (character) => (character === "\n" ? character : escaped(character)));
}

function isShortAndFlat(node: YAMLMap | YAMLSeq): boolean {
  const values = node.items.map((item) => (isPair(item) ? item.value : item));
  // Several keys on one line would make a review's diff harder to read.
  const isOneThing = node.items.length <= 1 || !isPair(node.items[0]);
  return isOneThing && !values.some(isCollection) && JSON.stringify(node).length <= MAX_FLOW_LENGTH;
}

function escaped(character: string): string {
  const hex = (character.codePointAt(0) ?? 0).toString(16);
  return hex.length > 4 ? `\\U${hex.padStart(8, "0")}` : `\\u${hex.padStart(4, "0")}`;
}
