import type { Effect } from "../../provider/effects";
import { BASE_ROLES } from "./repo-roles";

const LEVELS: string[] = ["none", ...BASE_ROLES];

/** A promotion is only a gain, and a demotion only a loss. A custom role has no rank, so a change of it is both. */
export function roleChange(who: string, place: string, from: string, to: string): Effect[] {
  if (from.toLowerCase() === to.toLowerCase()) return [];
  const loss: Effect = { is: "loses", who, what: `${from} on ${place}` };
  const gain: Effect = { is: "gains", who, what: `${to} on ${place}` };
  if (from === "none" || to === "none") return [from === "none" ? gain : loss];
  if (!LEVELS.includes(from) || !LEVELS.includes(to)) {
    return [
      { ...loss, note: `changed to ${to}` },
      { ...gain, note: `changed from ${from}` },
    ];
  }
  const isRaised = LEVELS.indexOf(to) > LEVELS.indexOf(from);
  return [isRaised ? { ...gain, note: `up from ${from}` } : { ...loss, note: `down to ${to}` }];
}
