import { CharterError } from "../api/errors";
import { matchesGlob, printable } from "../api/text";
import { namesOf, type Item } from "../provider/inventory";
import { kinds } from "../resources";

/** A pattern is `name` or `Kind:name`, in any case, where `*` stands for any text. */
export function ignoring(patterns: string[] = []): (item: Item) => boolean {
  const tests = patterns.map(compile);
  return (item) => tests.some((test) => test(item));
}

function compile(pattern: string): (item: Item) => boolean {
  const [, kindPart = "*", namePart = pattern] = /^([A-Za-z*]+):(?!\/\/)(.*)$/s.exec(pattern) ?? [];
  if (namePart === "") throw new CharterError(`--ignore "${printable(pattern)}" lacks a name. * stands for all.`);
  // A slip here must not leave an object open to prune.
  if (!kinds.some(({ name }) => matchesGlob(kindPart, name))) {
    throw new CharterError(`--ignore: there is no kind "${kindPart}". For a name with a colon, put *: before it.`);
  }
  return (item) =>
    matchesGlob(kindPart, item.kind.name) && spellingsOf(item).some((name) => matchesGlob(namePart, name));
}

/** Generous, as ignoring too much harms nothing. */
function spellingsOf(item: Item): string[] {
  const parts = namesOf(item);
  const names = [...parts, parts.join("/")];
  const { repository, kind, label } = item;
  const inRepository = repository ? names.map((name) => `${repository.name}/${name}`) : [];
  return [...names, ...inRepository, kind.name, label];
}
