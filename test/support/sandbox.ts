import { onTestFinished } from "vitest";
import type { Clock } from "../../api/clock";
import { Session, type SessionOptions } from "../../provider/session";
import { type Sandbox, type SandboxOptions, startSandbox } from "../../sandbox";

export const DIALECTS = ["github", "service"] as const;

/** A sandbox that closes when the test ends. */
export async function openSandbox(options?: SandboxOptions) {
  const sandbox = await startSandbox(options);
  onTestFinished(() => sandbox.close());
  return sandbox;
}

/** The sandbox's time. Sleeping moves it on, so a wait of minutes takes a moment. */
export function clockOf({ clock }: Sandbox): Clock {
  return {
    now: () => clock.now(),
    async sleep(milliseconds, signal) {
      const until = clock.now() + milliseconds;
      await new Promise((resolve) => setTimeout(resolve, 2));
      signal?.throwIfAborted();
      clock.advance(Math.max(0, until - clock.now()));
    },
  };
}

/** One run's view of a sandbox. `env` is added to the sandbox's settings; `undefined` removes one. */
export function sessionOn(sandbox: Sandbox, { env, ...options }: SessionOptions = {}) {
  return new Session({ clock: clockOf(sandbox), announce: () => {}, ...options, env: { ...sandbox.env, ...env } });
}

/** What an outside administrator reads at `path`, or `undefined` for a 404. */
export async function served(sandbox: Sandbox, path: string): Promise<any> {
  const { status, body } = await sandbox.call("GET", path);
  if (status >= 400 && status !== 404) throw new Error(`GET ${path} answered ${status}: ${JSON.stringify(body)}`);
  return status === 404 ? undefined : body;
}

/** A write by an outside administrator, late enough to move a time stamp. It must succeed. */
export async function outside(sandbox: Sandbox, method: string, path: string, body?: unknown): Promise<any> {
  sandbox.clock.advance(3000);
  const reply = await sandbox.call(method, path, body);
  if (reply.status >= 300) throw new Error(`${method} ${path} answered ${reply.status}: ${JSON.stringify(reply.body)}`);
  return reply.body;
}

/** The writes in the log, as `METHOD /path`, and empties the log. */
export function takeWrites(sandbox: Sandbox) {
  const writes = sandbox.writes().map(({ method, path }) => `${method} ${path}`);
  sandbox.clearLog();
  return writes;
}
