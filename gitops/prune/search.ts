import { takeInventory, type Inventory, type Item } from "../../provider/inventory";
import type { Session } from "../../provider/session";
import { claimsOf, type Holder } from "../claims";
import { ignoring } from "../ignore";
import type { Progress } from "../progress";
import { inventoryProgress, orgOf, resolveScope } from "../scope";
import type { ScopeOptions } from "../options";
import { declaredIn } from "../selection";
import { loadStacks, type StackOptions } from "../stacks";
import { holdersOf } from "../stacks/holders";
import { classify } from "../unmanaged";
import { requireCertainty, requireClaims } from "./guards";
import { requireSameOrigin, type Origin, type PruneList } from "./list";
import { neededBy, type Needed } from "./needed";

export interface SearchOptions extends ScopeOptions, StackOptions {
  ignore?: string[];
  allowEmpty?: boolean;
}

export interface SearchResult extends Inventory {
  session: Session;
  origin: Origin;
  /** What may be deleted. */
  prunable: Item[];
  ignored: Item[];
  needed: Needed[];
}

/** Finds what no stack declares, and fails where that cannot be told for sure. Writes nothing. */
export async function findPrunable(
  options: SearchOptions,
  progress: Progress,
  saved?: PruneList,
): Promise<SearchResult> {
  const ignore = ignoring(options.ignore);
  const stacks = await loadStacks(options, { allowEmpty: true });
  const holders = holdersOf(stacks, { env: options.env, announce: progress.announce });
  const [{ session }] = holders as [Holder];
  const org = orgOf(session, options, stacks);
  const origin = { server: session.settings().baseUrl, org, stacks: stacks.map(({ name }) => name) };
  if (saved) requireSameOrigin(saved, origin);

  const held = await claimsOf(holders);
  requireCertainty(stacks, held.doubts);
  if (!options.allowEmpty) requireClaims(stacks, held.claims, origin);

  const scope = await resolveScope(session, { ...options, org }, { requests: declaredIn(stacks) });
  const inventory = await takeInventory(session, scope, { onProgress: inventoryProgress(progress, org) });
  const { unmanaged, ignored, doubts } = classify(inventory.items, held, ignore);
  requireCertainty([], doubts);
  const needed = neededBy(held.claims, unmanaged);
  const kept = new Set(needed.map(({ item }) => item));
  return { ...inventory, session, origin, prunable: unmanaged.filter((item) => !kept.has(item)), ignored, needed };
}
