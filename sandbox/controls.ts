import { z } from "zod";
import { type ApiRequest, validate } from "./core/context";
import { faultSchema } from "./core/faults";
import { parseIfJson } from "./core/log";
import { Reply, found, refuse } from "./core/reply";
import type { Sandbox } from "./sandbox";

export const CONTROLS = "/_sandbox/";

const advance = z.object({ advanceMs: z.number().min(0) });
const invitee = z.object({ login: z.string(), org: z.string().optional() });
const secret = z.looseObject({ value: z.string() });

type Control = (sandbox: Sandbox, body: unknown, rest: string) => unknown;

const controls: Record<string, Control> = {
  "GET requests": (sandbox) => sandbox.requests,
  "DELETE requests": (sandbox) => sandbox.clearLog(),
  "GET secrets": (sandbox, _, path) => {
    const hookId = /^\/orgs\/[^/]+\/hooks\/(\d+)$/.exec(path)?.[1];
    return { value: found(hookId ? sandbox.hookSecret(hookId) : sandbox.secretValue(path)) };
  },
  "PUT secrets": (sandbox, body, path) => {
    const { value, ...extra } = validate(secret, body);
    return sandbox
      .setSecret(path, value, extra)
      .catch((error: unknown) => Promise.reject(refuse(422, (error as Error).message)));
  },
  "GET clock": (sandbox) => ({ now: sandbox.clock.now() }),
  "POST clock": (sandbox, body) => {
    sandbox.clock.advance(validate(advance, body).advanceMs);
    return { now: sandbox.clock.now() };
  },
  "POST faults": (sandbox, body) => sandbox.faults.add(...validate(z.array(faultSchema), [body].flat())),
  "DELETE faults": (sandbox) => sandbox.faults.clear(),
  "POST accept": (sandbox, body) => {
    const { login, org } = validate(invitee, body);
    try {
      sandbox.acceptInvitation(login, org);
    } catch (error) {
      throw refuse(422, (error as Error).message);
    }
  },
  "POST reset": (sandbox) => sandbox.reset(),
  "GET snapshot": (sandbox) => sandbox.snapshot(),
};

export async function control(sandbox: Sandbox, { method, path, headers, text }: ApiRequest): Promise<Reply> {
  // The controls take no credentials, so a web page must not reach them, be it directly or by rebinding its name.
  const isLocal = /^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(headers.host ?? "");
  const isFromPage = "origin" in headers || (headers["sec-fetch-site"] ?? "none") !== "none";
  if (!isLocal || isFromPage) throw refuse(403, "The sandbox's controls answer only to programs on this machine.");

  const [name = ""] = path.slice(CONTROLS.length).split("/");
  const rest = path.slice(CONTROLS.length + name.length);
  const result = await found(controls[`${method} ${name}`])(sandbox, parseIfJson(text), rest);
  return new Reply(result === undefined ? 204 : 200, result);
}
