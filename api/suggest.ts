import { closest, distance } from "fastest-levenshtein";
import { printable } from "./text";

/** Names the known name that is nearest to a mistyped one, unless even that is over `maxDistance` edits away. */
export function didYouMean(name: string, known: readonly string[], maxDistance = Infinity): string | undefined {
  const guess = known.length > 0 ? closest(name, known) : undefined;
  return guess !== undefined && distance(name, guess) <= maxDistance ? `Did you mean "${guess}"?` : undefined;
}

/** Such as `there is no rule "secret-to-old". Did you mean "secret-too-old"?` */
export function noSuch(noun: string, name: string, known: readonly string[]): string {
  return `there is no ${noun} "${printable(name)}". ${didYouMean(name, known) ?? ""}`.trimEnd();
}
