import { closest } from "fastest-levenshtein";
import { printable } from "../api/text";

export function noSuch(noun: string, name: string, known: readonly string[]): string {
  return `there is no ${noun} "${printable(name)}". Did you mean "${closest(name, known)}"?`;
}
