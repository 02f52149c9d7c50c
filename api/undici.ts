import { createRequire } from "node:module";
import type * as Undici from "undici";

const load = createRequire(__filename);

type Core = Pick<typeof Undici, "getGlobalDispatcher"> & {
  request: (
    this: Undici.Dispatcher,
    options: Undici.Dispatcher.RequestOptions,
  ) => Promise<Undici.Dispatcher.ResponseData>;
};

let core: Core | undefined;

/** undici's main module also loads fetch, WebSocket and mocks, which takes three times as long as these two parts. */
export function loadCore(from: (name: string) => unknown = load): Core {
  try {
    return {
      ...(from("undici/lib/global.js") as Core),
      request: from("undici/lib/api/api-request.js") as Core["request"],
    };
  } catch {
    // The paths are not public, so a later release may move them.
    const { getGlobalDispatcher, Dispatcher } = from("undici") as typeof Undici;
    return { getGlobalDispatcher, request: (Dispatcher.prototype as Pick<Core, "request">).request };
  }
}

/** As `undici.request`. It loads on first use, so that a preview, which sends nothing, does not pay for it. */
export function request(
  url: URL,
  options: Omit<Undici.Dispatcher.RequestOptions, "origin" | "path">,
  dispatcher?: Undici.Dispatcher,
): Promise<Undici.Dispatcher.ResponseData> {
  core ??= loadCore();
  const target = { origin: url.origin, path: url.pathname + url.search };
  return core.request.call(dispatcher ?? core.getGlobalDispatcher(), { ...options, ...target });
}

export function proxyAgent(options: Undici.EnvHttpProxyAgent.Options): Undici.Dispatcher {
  return new (load("undici") as typeof Undici).EnvHttpProxyAgent(options);
}
