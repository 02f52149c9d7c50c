import { setImmediate as nextTurn } from "node:timers/promises";
import type { Context } from "../context";
import { isRecording } from "../recorder";

/** Up to this many objects are read one by one, where REST can answer with a free 304. */
export const FEW = 10;

/** The time between two writes of a run. Nothing that was read for many objects at once outlives it. */
export interface Round {
  number: number;
  /** How many objects have asked, by topic. */
  demand: Map<object, number>;
}

interface Ledger {
  round: Round;
  /** By topic and id, the round in which an object first asked. */
  askedIn: Map<object, Map<number, Round>>;
  turn?: Promise<void>;
}

/**
 * Notes that an object needs to know a topic, and waits for the others that ask at the same time. Gives nothing if the
 * object must be read by itself: few have asked, the read must be new, or the object has asked before a write, which may
 * have been to it. A clone needs the reply of each route, and the cache must learn which replies hold a secret input.
 */
export async function joinDemand(context: Context, topic: object, id: number): Promise<Round | undefined> {
  const { api, org, look } = context;
  if (look === "fresh" || isRecording(api) || context.hasSecrets) return undefined;
  const ledger = await context.once(`demand in ${org.toLowerCase()}`, () =>
    Promise.resolve<Ledger>({ round: { number: -1, demand: new Map() }, askedIn: new Map() }),
  );
  const { writesEnded } = api.transport;
  if (ledger.round.number !== writesEnded) ledger.round = { number: writesEnded, demand: new Map() };
  const { round, askedIn } = ledger;
  const asked = askedIn.get(topic) ?? new Map<number, Round>();
  if (!asked.has(id)) {
    askedIn.set(topic, asked.set(id, round));
    round.demand.set(topic, demandFor(round, topic) + 1);
  }
  if (asked.get(id) !== round) return undefined;
  await (ledger.turn ??= nextTurn().then(() => (ledger.turn = undefined)));
  return demandFor(round, topic) > FEW ? round : undefined;
}

export function demandFor({ demand }: Round, topic: object): number {
  return demand.get(topic) ?? 0;
}
