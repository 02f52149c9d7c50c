import type { Session, SessionOptions } from "../../provider/session";
import type { Holder } from "../claims";
import type { Stack } from "./parse";
import { stackSession } from "./servers";

/** Stacks with the same config share a session, and so their listings. */
export function holdersOf(stacks: Stack[], options: SessionOptions = {}): Holder[] {
  const keyOf = ({ config }: Stack): string => JSON.stringify(Object.entries(config).sort());
  const sessions = new Map<string, Session>();
  return stacks.map((stack) => {
    const key = keyOf(stack);
    const sharing = stacks.filter((other) => keyOf(other) === key);
    const session = sessions.get(key) ?? stackSession(sharing, stack.config, options);
    sessions.set(key, session);
    return { stack, session };
  });
}
