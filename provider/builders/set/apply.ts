import { ApiError, CharterError, hasStatus } from "../../../api/errors";
import type { Context } from "../../context";
import type { Props } from "../../fields";
import { isRecord } from "../../schema";
import { dueIn, editsIn, readSet, type Comparison, type LiveSet, type Wanted } from "./compare";
import type { LiveEntry, SetBehaviour } from "./definition";
import { describe, requireUnclaimed, requireWithinLimit, requireWritable } from "./guards";
import type { Entry } from "./layouts";
import { forgetAdded, forgetRemoved, noteAdded, noteRemoved } from "./memory";
import type { SetModel } from "./model";

type Put = Wanted & { key: string };
type EntryWrites = Extract<SetBehaviour, { add: unknown }>;
type BatchWrite = Extract<SetBehaviour, { write: unknown }>;

/** A read can lag behind a write, so a contradiction is believed only after these pauses. */
const SECOND_LOOKS = [500, 1500, 3000];

/** Brings one set in line with the program. All that can be refused is refused before the first write. */
export class SetWriter {
  constructor(
    private readonly model: SetModel,
    private readonly inputs: Props,
    private readonly context: Context,
  ) {}

  /** `isDue` picks the inputs to write: drift in another one stays for a refresh to report. */
  async apply(comparison: Comparison, isDue: (input: string) => boolean): Promise<void> {
    const { model, inputs, context } = this;
    const { live, kept } = comparison;
    const { due, removals } = dueIn(comparison, isDue);
    await requireWritable(model, comparison, due, context);
    await requireUnclaimed(model, removals, inputs, context);
    const found = due.filter((each): each is Put => each.key !== undefined);
    const puts = [...found.filter((each) => !each.live), ...found.filter((each) => each.live)];
    context.foresee(editsIn(model, comparison, isDue));
    requireWithinLimit(removals.length, live.entries.size, inputs);

    for (const { live: entry, reason } of kept) this.warn(entry, `is not removed, as ${reason}`);
    if (live.hidden !== undefined && inputs.exclusive === true) {
      context.announce(`warning: it may have entries that are not listed. ${live.hidden}`);
    }
    const { behaviour } = model;
    if ("write" in behaviour) await this.writeBatch(behaviour, live, puts, removals);
    else {
      for (const put of puts) await this.put(behaviour, put, live);
      for (const entry of removals) {
        if (!model.isSecret(context)) noteRemoved(model.keyOf(entry), context);
        await this.remove(behaviour, entry);
      }
    }
    forgetAdded(context);
    forgetRemoved(context);
  }

  private async put(writes: EntryWrites, { entry, key, live }: Put, { lapsed }: LiveSet): Promise<void> {
    const { inputs, context } = this;
    const change = (old: LiveEntry): Promise<LiveEntry | undefined> =>
      writes.change ? writes.change(entry, old, context, inputs) : writes.add(entry, context, inputs);
    if (live) {
      this.believe(entry, await change(live));
      return;
    }
    const invitation = lapsed.get(key);
    if (invitation) await this.remove(writes, invitation);
    let written: LiveEntry | undefined;
    try {
      written = await this.noting([key], () => writes.add(entry, context, inputs));
    } catch (error) {
      // It may have appeared since the listing, as the labels of a new repository do.
      const late = hasStatus(error, 409, 422) && (await this.readAfresh()).entries.get(key);
      if (!late) throw error;
      if (!this.model.matches(entry, late)) written = await change(late);
    }
    this.believe(entry, written);
  }

  private async remove(writes: EntryWrites, entry: LiveEntry): Promise<void> {
    try {
      await writes.remove(entry, this.context, this.inputs);
    } catch (error) {
      // It may have gone since the listing. But a 404 is also the answer to a credential that may not remove it.
      if (!hasStatus(error, 404) || (await this.readAfresh()).entries.has(this.model.keyOf(entry))) throw error;
    }
  }

  private async writeBatch(batch: BatchWrite, live: LiveSet, puts: Put[], remove: LiveEntry[]): Promise<void> {
    const { model, inputs, context } = this;
    if (puts.length + remove.length === 0) return;
    if (batch.replacesAll && live.hidden !== undefined) {
      throw new CharterError(`the write would replace entries that cannot be seen, so it is refused. ${live.hidden}`);
    }
    const put = puts.map(({ entry }) => entry);
    const replaced = new Set([...remove, ...puts.map((each) => each.live)]);
    const all = [...[...live.entries.values()].filter((entry) => !replaced.has(entry)), ...put];
    const added = puts.flatMap((each) => (each.live ? [] : each.key));
    await this.noting(added, () => batch.write({ put, remove, all }, context, inputs));

    const contradicted = async (): Promise<Entry | undefined> => {
      const { entries, hidden } = await this.readAfresh();
      const wrong = puts.find(({ entry, key }) => {
        const now = entries.get(key);
        return now ? !model.matches(entry, now) : hidden === undefined;
      });
      return wrong?.entry ?? remove.find((entry) => entries.has(model.keyOf(entry)));
    };
    let off = await contradicted();
    for (const pause of SECOND_LOOKS) {
      if (!off) return;
      await context.clock.sleep(pause);
      off = await contradicted();
    }
    if (off) throw this.contradiction(off);
  }

  /** The keys are noted first, as a write without a clear answer may have taken effect. */
  private async noting<T>(keys: string[], write: () => Promise<T>): Promise<T> {
    if (!this.model.isSecret(this.context)) noteAdded(keys, this.context);
    try {
      return await write();
    } catch (error) {
      if (error instanceof ApiError && !error.unclear) forgetAdded(this.context, keys);
      throw error;
    }
  }

  private readAfresh(): Promise<LiveSet> {
    this.context.prepareToWrite("fresh");
    return readSet(this.model, this.inputs, this.context);
  }

  private believe(entry: Entry, written: LiveEntry | undefined): void {
    if (!written || this.model.matches(entry, written)) return;
    const { value } = entry;
    const differs = (key: string): boolean =>
      isRecord(value) && !this.model.matches({ ...entry, value: { [key]: value[key] } }, written);
    throw this.contradiction(
      entry,
      written.name === entry.name ? Object.keys(isRecord(value) ? value : {}).find(differs) : undefined,
    );
  }

  private contradiction(entry: Entry, key = "value"): CharterError {
    return new CharterError(
      `${describe(this.model, entry, this.context)} has another ${key} on the server, although the request was ` +
        "accepted. Declare a value that this server keeps.",
    );
  }

  private warn(entry: Entry, what: string): void {
    this.context.announce(`warning: ${describe(this.model, entry, this.context)} ${what}.`);
  }
}
