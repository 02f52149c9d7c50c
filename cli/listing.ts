import { printable } from "../api/text";
import type { Gap, Item } from "../provider/inventory";

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** With the server's id, as two objects can have one label. */
export function describeItem({ label, id }: Pick<Item, "label" | "id">): string {
  return printable(id === undefined ? label : `${label} (id ${id})`);
}

/** One line for each kind, however many repositories refused it. */
export function describeGaps(gaps: Gap[]): string[] {
  const firsts = gaps.filter((gap) => gaps.find((other) => isAlike(gap, other)) === gap);
  return firsts.map((gap) => {
    const more = gaps.filter((other) => isAlike(gap, other)).length - 1;
    return printable(`${gap.label}${more > 0 ? ` and ${more} more` : ""}: ${gap.reason}`);
  });
}

function isAlike(a: Gap, b: Gap): boolean {
  return a.kind === b.kind && JSON.stringify(a.variant) === JSON.stringify(b.variant);
}

/** A heading with its lines, or nothing without lines. */
export function section(heading: string, lines: string[]): string[] {
  return lines.length > 0 ? [[heading, ...lines.map((line) => `  ${line}`)].join("\n")] : [];
}
