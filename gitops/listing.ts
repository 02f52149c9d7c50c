import { printable } from "../api/text";
import type { Gap, Item } from "../provider/inventory";

/** With the server's id, as two objects can have one label. */
export function describeItem({ label, id }: Pick<Item, "label" | "id">): string {
  return printable(id === undefined ? label : `${label} (id ${id})`);
}

/** One line for each kind and cause, however many repositories refused it. */
export function describeGaps(gaps: Gap[]): string[] {
  const alike = new Map<string, { first: Gap; more: number }>();
  for (const gap of gaps) {
    const key = JSON.stringify([gap.kind.name, gap.variant, gap.reason.replace(/^\S+ \S+: |request id [^)]*/g, "")]);
    const group = alike.get(key);
    if (group) group.more++;
    else alike.set(key, { first: gap, more: 0 });
  }
  return [...alike.values()].map(({ first, more }) =>
    printable(`${first.label}${more > 0 ? ` and ${more} more` : ""}: ${first.reason}`),
  );
}

/** A heading with its lines, or nothing without lines. */
export function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [[heading, ...lines.map((line) => `  ${line}`)].join("\n")] : [];
}
