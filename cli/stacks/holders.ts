import { Session, type SessionOptions } from "../../provider/session";
import type { Holder } from "../claims";
import type { Stack } from "./parse";

/** Stacks with the same config share a session, and so their listings. */
export function holdersOf(stacks: Stack[], options: SessionOptions = {}): Holder[] {
  const sessions = new Map<string, Session>();
  return stacks.map((stack) => {
    const key = JSON.stringify(Object.entries(stack.config).sort());
    const session = sessions.get(key) ?? new Session({ ...options, config: stack.config });
    sessions.set(key, session);
    return { stack, session };
  });
}
