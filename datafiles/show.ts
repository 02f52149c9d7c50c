import { Document, isScalar, Pair, YAMLMap, type Node } from "yaml";
import { printable } from "../api/text";
import { kinds } from "../resources";
import type { Form } from "./forms";
import { layoutOf } from "./layout";
import { written } from "./locate";
import type { MergedFile } from "./read";
import { membersOf, plain, type Value } from "./values";

/** A repository's merged values as YAML. A comment names the preset of each value that its own file does not give. */
export function formatMerged({ values, presets, resource }: MergedFile): string {
  const document = new Document();
  const nodeOf = (value: Value, form: Form | undefined): Node => {
    const members = membersOf(value);
    if (members.length === 0) {
      const node = document.createNode(written(plain(value), form), { flow: true, aliasDuplicateObjects: false });
      // A block of text cannot have a comment after it.
      if (isScalar(node) && String(node.value).includes("\n")) node.type = "QUOTE_DOUBLE";
      if (value.origin.preset !== undefined) node.comment = ` ${printable(value.origin.preset)}`;
      return node;
    }
    const map = new YAMLMap();
    map.items = members.map(
      ({ key, value: inner }) => new Pair(document.createNode(key), nodeOf(inner, form?.keys?.get(key) ?? form?.rest)),
    );
    return map;
  };
  document.contents = nodeOf(values, layoutOf(kinds).formOf(resource.place));
  document.commentBefore = printable(` ${resource.file}${presets.length > 0 ? `, over ${presets.join(", ")}` : ""}`);
  const text = document.toString({ lineWidth: 0, doubleQuotedAsJSON: true });
  return text.trimEnd().split("\n").map(printable).join("\n");
}
