import { createHash } from "node:crypto";
import { holdsCredential } from "../../provider/credential-like";
import { namesOf } from "../../provider/inventory";
import type { Adoption } from "./select";

export interface Named extends Adoption {
  /** Unique among the resources of its kind. */
  name: string;
  /** Unique in the program. */
  identifier: string;
}

const MAX_WORDS = 8;

/** A name depends on no other object unless the two would collide, so that a later export keeps it. */
export function withNames(adoptions: Adoption[]): Named[] {
  const byId = new Map(adoptions.map((adoption) => [`${adoption.item.kind.name} ${adoption.item.id ?? ""}`, adoption]));
  // What is known by another object's id, as an attachment is, takes that object's name.
  const namesake = ({ item: { kind, inputs } }: Adoption): Adoption | undefined => {
    const field = kind.fields.find(({ identity, refersTo }) => identity && refersTo);
    return field && byId.get(`${field.refersTo?.kind ?? ""} ${String(inputs[field.name])}`);
  };
  const plain = adoptions.map((adoption) => ({ adoption, words: wordsOf(namesake(adoption) ?? adoption) }));
  const counts = new Map<string, number>();
  const likeness = (adoption: Adoption, words: string[]): string => identifierOf(adoption, words).toLowerCase();
  for (const { adoption, words } of plain) {
    counts.set(likeness(adoption, words), (counts.get(likeness(adoption, words)) ?? 0) + 1);
  }
  return plain.map(({ adoption, words }) => {
    const alone = counts.get(likeness(adoption, words)) === 1;
    // No word holds an underscore, so a name with a suffix cannot meet one without.
    const suffix = alone ? "" : `_${suffixOf(adoption)}`;
    return { ...adoption, name: words.join("-") + suffix, identifier: identifierOf(adoption, words) + suffix };
  });
}

function wordsOf({ item, hidden }: Adoption): string[] {
  const { kind, inputs, repository, id, location } = item;
  const secret = kind.fields.some(({ name, identity }) => identity && hidden.includes(name));
  const text = secret ? hostOf(namesOf(item)) : (kind.label?.(inputs) ?? namesOf(item).join(" "));
  const own = [...split(text.replace(/^https?:\/\//, "")).slice(0, MAX_WORDS), ...(secret && id ? split(id) : [])];
  const words = [...split(repository?.name ?? ""), ...own];
  if (words.length > 0) return words;
  return text === "" ? split(location.org ?? "server") : ["unnamed"];
}

function hostOf([name = ""]: string[]): string {
  const host = URL.canParse(name) ? new URL(name).hostname : "";
  return holdsCredential(`https://${host}`) ? "" : host;
}

function split(text: string): string[] {
  return (
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z\d]{1,40}/g) ?? []
  );
}

/** It starts with the kind, so it is neither a reserved word nor one of the program's other names. */
function identifierOf({ item: { kind } }: Adoption, words: string[]): string {
  return kind.name.replace(/^./, (letter) => letter.toLowerCase()) + words.map(capitalized).join("");
}

function capitalized(word: string): string {
  return word.replace(/^./, (letter) => letter.toUpperCase());
}

function suffixOf({ item }: Adoption): string {
  const identity = JSON.stringify([item.kind.name, item.repository?.name, item.id ?? namesOf(item)]);
  return createHash("sha256").update(identity).digest("hex").slice(0, 8);
}
