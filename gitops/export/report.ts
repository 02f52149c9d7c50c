import { printable } from "../../api/text";
import type { Gap, Inventory } from "../../provider/inventory";
import { describeGaps, describeItem, section } from "../listing";
import { option } from "../options";
import { count } from "../report/wording";
import { shellWord } from "../project/write";
import type { Named } from "./names";
import { isBuiltInOrInherited, type LeftOut } from "./select";

export interface Exported {
  org: string;
  /** Absent when no code was written. */
  out?: string;
  inventory: Inventory;
  resources: Named[];
  /** As `omissions` gives them. */
  missing: string[];
  keys: string[];
  /** `pulumi up` fails until they are set. */
  needsConfig: boolean;
  stack?: string;
  /** How many of `keys` were set, where a stack was given. */
  stored?: number;
}

export function omissions(unreadable: Gap[], leftOut: LeftOut[]): string[] {
  return [
    ...section("Skipped, as it could not be read:", describeGaps(unreadable)),
    ...section(
      "Left out:",
      leftOut.map(({ item, reason }) => `${describeItem(item)}: ${printable(reason)}`),
    ),
  ];
}

export function exportReport(exported: Exported): string {
  const { org, out, inventory, resources, missing, keys, needsConfig, stack, stored } = exported;
  const meanwhile = needsConfig ? "`pulumi up` fails" : "The program keeps the server's values";
  const config =
    stored === undefined
      ? section(
          `These look like credentials, and are not in the code. ${meanwhile} until they are in\n` +
            `secret config: to put them there, run this command again with ${option("stack")} NAME ${option("configOnly")}.`,
          keys,
        )
      : [`Set ${count(stored, "key")} in secret config; ${keys.length - stored} were set already.`];
  if (out === undefined) return [...config, ...missing].join("\n\n");

  const kinds = [...new Set(resources.map(({ item }) => item.kind))];
  const counts = kinds.map((kind) => {
    const number = resources.filter(({ item }) => item.kind === kind).length;
    return `  ${String(number).padStart(5)} ${kind.name}`;
  });
  const builtIn = inventory.items.filter(isBuiltInOrInherited).length;
  return [
    [`Wrote ${count(resources.length, "resource")} of ${org} to ${printable(out)}.`, ...counts].join("\n"),
    ...(builtIn > 0 ? [`Skipped ${count(builtIn, "built-in or inherited object")}.`] : []),
    ...section("Not available here:", describeGaps(inventory.unavailable)),
    ...missing,
    ...config,
    ...(inventory.unreadable.length > 0 ? [partialAdvice()] : nextSteps(out, stack)),
  ].join("\n\n");
}

function partialAdvice(): string {
  return (
    "This export is partial, and not ready to adopt. Remove the causes above, or leave those kinds out with " +
    `${option("kinds")}, and export again with ${option("force")}.`
  );
}

function nextSteps(out: string, stack: string | undefined): string[] {
  const steps = [
    `cd ${shellWord(out)}`,
    "npm install",
    // If another export has made that stack, `up` must not run on it.
    stack === undefined ? "pulumi stack init prod && pulumi up --stack prod" : `pulumi up --stack ${shellWord(stack)}`,
  ];
  return [
    ...section("Next, to take them over without a write:", steps),
    ...(stack === undefined
      ? ["If that stack exists, take another name: `pulumi up` deletes what a stack holds and the program lacks."]
      : []),
  ];
}
