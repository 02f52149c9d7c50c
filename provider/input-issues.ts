import type { z } from "zod";
import { didYouMean } from "../api/suggest";
import { hasUnknown, keyedEntry, keyId, UNKNOWN } from "./fingerprint";
import { childAt, entriesOf, nodeFor, type Path, type SchemaNode } from "./schema";

/** What is wrong at a path inside an input. */
export interface InputIssue {
  path: Path;
  reason: string;
}

const MAX_TYPO = 3;

export function hintFor(key: string, known: string[], noun: string): string {
  if (known.length === 0) return `It takes no ${noun}.`;
  return didYouMean(key, known, MAX_TYPO) ?? `The ${noun} are ${known.join(", ")}.`;
}

/** Puts an issue of zod's in plain words. Nothing is said of a value that is not known yet. */
export function explainIssue(root: SchemaNode, input: unknown, issue: z.core.$ZodIssue): InputIssue[] {
  const path = issue.path.map((step) => (typeof step === "number" ? step : String(step)));
  let declared: SchemaNode | undefined = root;
  let value = input;
  for (const step of path) {
    if (value === UNKNOWN) return [];
    declared = declared && childAt(nodeFor(declared, value), step);
    value = (value as Record<PropertyKey, unknown> | null | undefined)?.[step];
  }
  const node = declared && nodeFor(declared, value);
  if (issue.code === "unrecognized_keys") {
    const known = node?.type === "object" ? [...node.keys.keys()] : undefined;
    if (!known) return [{ path, reason: issue.message }];
    return issue.keys.map((key) => ({
      path: [...path, key],
      reason: `is not a known key. ${hintFor(key, known, "keys")}`,
    }));
  }
  // Zod's own message says only that the key is invalid.
  if (issue.code === "invalid_key") return issue.issues.map(({ message }) => ({ path, reason: `the key ${message}` }));
  if (issue.code === "invalid_union" && declared?.type === "union" && node?.type === "object") {
    // The issues of the option that was meant say more than that none fits.
    const index = declared.options.findIndex((option) => {
      const chosen = nodeFor(option, value);
      return chosen.type === "object" && chosen.keys === node.keys;
    });
    const [option, issues] = [declared.options[index], issue.errors[index]];
    const meant = issues?.flatMap((inner) => (option ? explainIssue(option, value, inner) : []));
    if (meant) return meant.map((inner) => ({ ...inner, path: [...path, ...inner.path] }));
  }
  if (hasUnknown(value)) return [];
  return [{ path, reason: value === undefined && issue.code !== "custom" ? "is required" : wordsOf(issue, declared) }];
}

/** For a union without a message of its own, zod says only that the input is invalid. */
function wordsOf({ code, message }: z.core.$ZodIssue, node: SchemaNode | undefined): string {
  if (code !== "invalid_union" || message !== "Invalid input" || node?.type !== "union") return message;
  return `must be ${[...new Set(node.options.map(describeShape))].join(" or ")}`;
}

function describeShape(node: SchemaNode): string {
  if (node.type === "union") return node.options.map(describeShape).join(" or ");
  if ("values" in node && node.values) return node.values.map((value) => JSON.stringify(value)).join(" or ");
  if (node.type !== "object") return node.type === "record" ? "an object" : `a ${node.type}`;
  const required = [...node.keys].filter(([, child]) => !child.optional).map(([key]) => key);
  return required.length > 0 ? `{ ${required.join(", ")} }` : "an object";
}

/** Two entries of a keyed list with one key, or two keys of a caseless record that are one. Both cannot hold. */
export function duplicatesIn(declared: SchemaNode | undefined, value: unknown, path: Path = []): InputIssue[] {
  if (!declared || typeof value !== "object") return [];
  const node = nodeFor(declared, value);
  const { keyedBy } = node.marks;
  const seen = new Set<string>();
  return entriesOf(value).flatMap(([step, inner]) => {
    const id = keyedBy === undefined ? keyId(node, String(step)) : keyedEntry(node, inner)[0];
    const isRepeated = seen.has(id) && !id.includes(UNKNOWN);
    seen.add(id);
    if (!isRepeated) return duplicatesIn(childAt(node, step), inner, [...path, step]);
    return keyedBy === undefined
      ? { path, reason: "has two keys that differ only in case" }
      : { path: [...path, step], reason: `has the same ${keyedBy} as an earlier entry` };
  });
}
