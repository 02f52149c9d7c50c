import { CharterError } from "../api/errors";
import { matchesGlob, printable } from "../api/text";
import { namesOf, type Item } from "../provider/inventory";
import { kinds } from "../resources";
import { option } from "./options";

/** A pattern is `name` or `Kind:name`, in any case, where `*` stands for any text. */
export function ignoring(patterns: string[] = [], optionName = "ignore"): (item: Item) => boolean {
  const tests = patterns.map((pattern) => compile(pattern, optionName));
  return (item) => tests.some((test) => test(item));
}

function compile(pattern: string, optionName: string): (item: Item) => boolean {
  const [, kindPart = "*", namePart = pattern] = /^([A-Za-z*]+):(?!\/\/)(.*)$/s.exec(pattern) ?? [];
  if (namePart === "")
    throw new CharterError(`${option(optionName)} "${printable(pattern)}" lacks a name. * stands for all.`);
  // A typo here must not let prune delete an object.
  if (!kinds.some(({ name }) => matchesGlob(kindPart, name))) {
    throw new CharterError(
      `${option(optionName)}: there is no kind "${kindPart}". For a name with a colon, put *: before it.`,
    );
  }
  return (item) => matchesGlob(kindPart, item.kind.name) && aliasesOf(item).some((name) => matchesGlob(namePart, name));
}

/** Every name that a pattern may match. Matching too much is the safe mistake. */
function aliasesOf(item: Item): string[] {
  const parts = namesOf(item);
  const entry = item.entry === undefined ? [] : [item.entry, [...parts, item.entry].join("/")];
  const names = [...parts, parts.join("/"), ...entry];
  const { repository, kind, label } = item;
  const inRepository = repository ? names.map((name) => `${repository.name}/${name}`) : [];
  return [...names, ...inRepository, kind.name, label];
}
