// Which objects an exception covers.
import { matchesGlob } from "../api/text";
import { hasUnknown } from "../provider/compare";
import type { Exception } from "./format";
import type { Target } from "./objects";
import { DAY } from "./rule";

export function hasExpired({ expires }: Exception, now: number): boolean {
  return now >= Date.parse(expires) + DAY;
}

/** The name as a report shows it. A label masks a credential, and names some objects by another input than `name`. */
export function shownName({ name, label }: Target): string | undefined {
  return name !== undefined && label.includes(name) ? name : /"(.*)"/s.exec(label)?.[1];
}

export function covers({ kind, name, repository, org }: Exception, target: Target): boolean {
  const fits = (pattern: string | undefined, text: string | undefined): boolean =>
    pattern === undefined || (text !== undefined && !hasUnknown(text) && matchesGlob(pattern, text));
  // What is copied from a report must be equal, so that a pattern covers no more than it always has.
  const isCopied = (): boolean =>
    [shownName(target), target.label, target.origin?.name].some((each) => each?.toLowerCase() === name?.toLowerCase());
  return (
    fits(kind, target.kind) &&
    fits(repository, target.repository) &&
    fits(org, target.org) &&
    (fits(name, target.name) || isCopied())
  );
}
