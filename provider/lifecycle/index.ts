import { randomUUID } from "node:crypto";
import type { DeclarationSource } from "../declarations";
import { FAILURES_INPUT, requireNoDeferral } from "../deferral";
import type { Props } from "../fields";
import type { Kind } from "../kind";
import type { Session } from "../session";
import { compact, decodeState, encodeState, inputsOf, optionsOf, type State } from "../state";
import { ResourceHandle } from "../handle";
import { check, DRIFTED_INPUT, type CheckResult } from "./check";
import { create } from "./create";
import { remove } from "./delete";
import { diff, type DiffResult } from "./diff";
import { OwnershipRegistry } from "./ownership";
import { read } from "./read";
import { afterRename } from "./rename";
import { keptThoughGone, stuckWarning } from "./stuck";
import { isDeclaredUnseen } from "./unseen";
import { update } from "./update";
import { PartialWrite } from "./write";

export interface ReadResult {
  /** Empty when the object is gone. */
  id: string;
  props?: Props;
  inputs?: Props;
}

/** The provider methods that the engine calls, for any kind. One instance serves one run. */
export class Lifecycle {
  private readonly ownership = new OwnershipRegistry();

  constructor(
    readonly session: Session,
    private readonly declarations?: DeclarationSource,
  ) {
    if (!declarations) return;
    session.program.unchecked = () =>
      (declarations() ?? []).filter(({ serial }) => !this.ownership.checked.has(serial));
  }

  /** Whether a program is known to be running. */
  get hasChecked(): boolean {
    return this.ownership.checked.size > 0;
  }

  check(kind: Kind, olds: Props, news: Props): Promise<CheckResult> {
    return this.step(kind, "plan", [news], () => check(this.session, this.ownership, kind, olds, news));
  }

  diff(kind: Kind, olds: Props, news: Props): Promise<DiffResult> {
    if (FAILURES_INPUT in news) return Promise.resolve({ changes: true, replaces: [] });
    return this.step(kind, "plan", [news, olds], () =>
      diff(this.handle(kind, news), this.ownership, decodeState(kind, olds)),
    );
  }

  create(kind: Kind, news: Props): Promise<{ id: string; outs: Props }> {
    return this.step(kind, "create", [news], async () => {
      requireNoDeferral(this.session.runtime.env);
      const state = await create(this.handle(kind, news), this.ownership);
      return { id: idOf(state), outs: encodeState(kind, state) };
    });
  }

  /** The live state, or undefined if the object is gone. Writes nothing. */
  inspect(kind: Kind, props: Props): Promise<State | undefined> {
    return this.step(kind, "read", [props], async () => read(...(await this.stored(kind, props))));
  }

  async read(kind: Kind, id: string, props: Props): Promise<ReadResult> {
    const state = (await this.inspect(kind, props)) ?? keptThoughGone(kind, decodeState(kind, props));
    if (!state) return { id: "" };
    const { obstacle } = state.records;
    if (obstacle) this.handle(kind, props).announce(stuckWarning(obstacle));
    const drifted = state.drifted.length > 0 ? state.drifted : undefined;
    const inputs = compact({ ...state.inputs, ...state.options, [DRIFTED_INPUT]: drifted });
    return { id: state.records.id ?? id, props: encodeState(kind, state), inputs };
  }

  update(kind: Kind, id: string, olds: Props, news: Props): Promise<{ outs: Props }> {
    const work = async (): Promise<{ outs: Props }> => {
      requireNoDeferral(this.session.runtime.env);
      const [, stored] = await this.stored(kind, olds);
      return { outs: encodeState(kind, await update(this.handle(kind, news), this.ownership, stored)) };
    };
    return this.step(kind, "update", [news, olds], work, id);
  }

  delete(kind: Kind, id: string, props: Props): Promise<void> {
    return this.step(kind, "delete", [props], async () => {
      requireNoDeferral(this.session.runtime.env);
      const [handle, state] = await this.stored(kind, props);
      const { ownership, declarations } = this;
      return remove(
        handle,
        ownership,
        state,
        declarations && ((doomed) => isDeclaredUnseen(doomed, id, ownership, declarations)),
      );
    });
  }

  private handle(kind: Kind, props: Props): ResourceHandle {
    return new ResourceHandle(this.session, kind, inputsOf(kind, props), optionsOf(props));
  }

  private async stored(kind: Kind, props: Props): Promise<[ResourceHandle, State]> {
    const handleOf = ({ inputs, options }: State): ResourceHandle =>
      new ResourceHandle(this.session, kind, inputs, options);
    const decoded = decodeState(kind, props);
    const state = await afterRename(handleOf(decoded), decoded);
    return [handleOf(state), state];
  }

  /** Adds context to a failure, and reports a partial write in the form that makes the engine save its state. */
  private async step<T>(
    kind: Kind,
    verb: string,
    [props, olds]: [Props, Props?],
    work: () => Promise<T>,
    id?: string,
  ): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (verb === "create" || verb === "update") this.ownership.hasFailedWrite = true;
      const cause = error instanceof PartialWrite ? error.cause : error;
      const failure = await this.handle(kind, props).failure(verb, cause);
      if (olds) failure.message = this.handle(kind, olds).redact(failure.message);
      if (!(error instanceof PartialWrite)) throw failure;
      // Without its provider, the resource could never be destroyed.
      const properties = compact({ ...encodeState(kind, error.state), __provider: props.__provider });
      throw Object.assign(failure, { id: id ?? idOf(error.state), properties, reasons: [failure.message] });
    }
  }
}

/** An id is stored as plain text and cannot change, so it is never made from inputs. */
function idOf(state: State): string {
  return state.records.id ?? randomUUID();
}
