import { CharterError } from "../../api/errors";
import { printable } from "../../api/text";
import type { Item } from "../../provider/inventory";
import type { Kind } from "../../provider/kind";
import { sameName } from "../../provider/location";
import type { Claim, Doubt } from "../claims";
import { section } from "../listing";
import { option, type Limit } from "../options";
import { allows } from "../plan/removals";
import { namedKinds } from "../selection";
import type { Stack } from "../stacks";
import { canBeUnmanaged } from "../unmanaged";
import type { Origin } from "./list";

const MAX_DOUBTS_SHOWN = 10;

export function requirePrunable(names: string[]): void {
  for (const kind of namedKinds(names)) {
    if (kind.set) {
      throw new CharterError(
        `${option("kinds")}: ${kind.name} is a set, and is never pruned. Declare it with \`exclusive\`.`,
      );
    }
    if (kind.nature === "setting")
      throw new CharterError(`${option("kinds")}: ${kind.name} is a setting, and is never pruned.`);
    if (kind.neverPruned !== undefined) {
      throw new CharterError(`${option("kinds")}: ${kind.name} is never pruned, because ${kind.neverPruned}.`);
    }
    if (!kind.list || !kind.remove || !canBeUnmanaged(kind)) {
      throw new CharterError(`${option("kinds")}: ${kind.name} is never pruned.`);
    }
  }
}

/** A resource that cannot be matched to its object would make that object look unmanaged. */
export function requireCertainty(stacks: Stack[], doubts: Doubt[]): void {
  const lines = [
    ...stacks.flatMap(({ source, interrupted, unreadable }) => [
      ...(interrupted
        ? [`${source}: an update is running or was cut off. Let it end, or run \`pulumi refresh\`.`]
        : []),
      ...unreadable.map(({ kind, name, reason }) => `${kind} ${name} in ${source}: ${reason}`),
    ]),
    ...doubts.map(({ label, stack, reason }) => `${label} in ${stack.source}: ${reason}`),
  ].map(printable);
  if (lines.length === 0) return;
  const more = lines.length > MAX_DOUBTS_SHOWN ? [`and ${lines.length - MAX_DOUBTS_SHOWN} more`] : [];
  const shown = [...lines.slice(0, MAX_DOUBTS_SHOWN), ...more];
  throw new CharterError(section("nothing was deleted, as it is not sure what the stacks declare:", shown).join());
}

/** A state that only has resources of another organization counts as empty. */
export function requireClaims(stacks: Stack[], claims: Claim[], { org }: Origin): void {
  const empty = stacks.find(({ resources }) => resources.length === 0);
  if (!empty && claims.some((claim) => sameName(claim.org, org))) return;
  const cause = empty ? `${empty.source} holds no resource of pulumi-charter` : `no stack holds anything of ${org}`;
  throw new CharterError(
    `${printable(cause)}, so nothing was deleted. Check that it is the right state. If it is, add ${option("allowEmpty")}.`,
  );
}

/** The limit holds for each kind. */
export function requireWithin(limit: Limit, doomed: Item[], all: Item[]): void {
  const count = (items: Item[], kind: Kind): number =>
    items.filter((item) => item.kind === kind && !item.builtIn).length;
  const excess = [...new Set(doomed.map(({ kind }) => kind))]
    .map((kind) => ({ kind, going: count(doomed, kind), total: count(all, kind) }))
    .filter(({ going, total }) => !allows(limit, going, total));
  if (excess.length === 0) return;
  const shares = excess.map(({ kind, going, total }) => `${going} of ${total} ${kind.name}`);
  throw new CharterError(
    `nothing was deleted, as the list has too much of a kind: ${shares.join(", ")}. Check that every stack is given. ` +
      `If so, add ${option("maxDeletes")} ${Math.max(...excess.map(({ going }) => going))}.`,
  );
}
