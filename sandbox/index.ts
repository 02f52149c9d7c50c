import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { CONTROLS, control } from "./controls";
import { Faults } from "./core/faults";
import { Gateway } from "./core/gateway";
import { type Dialect, type SandboxOptions, resolveOptions } from "./core/options";
import { isManagement, isStorage } from "./core/route";
import { type Router, createRouter } from "./core/router";
import { listen, stop } from "./core/server";
import { Service } from "./core/service";
import { encode, send } from "./core/wire";
import { GRAPHQL, graphqlPath } from "./graphql/operation";
import { graphqlRoute } from "./graphql/route";
import { routes } from "./routes";
import { loadSodium } from "./routes/secrets/keys";
import { Sandbox } from "./sandbox";

export type { Fault, FaultChooser } from "./core/faults";
export type { Exchange, LoggedRequest } from "./core/log";
export type { Dialect, Edition, Plan, SandboxOptions, SecondaryLimits } from "./core/options";
export type { Slice, Snapshot } from "./core/state";
export { allSwitches, type Switch } from "./core/switches";
export { NOT_COPIED } from "./model/copy";
export { snapshotFromRecording } from "./recording";
export type { RecordedReply, RecordedSnapshot, Recording, RejectedReply, UnreadPath } from "./recording/types";
export { SnapshotError, formatSnapshot, parseSnapshot } from "./snapshot";
export type { CallResult, NewRepositoryOptions, NewTeamOptions, Sandbox, TokenOptions } from "./sandbox";

const routers: Partial<Record<Dialect, Router>> = {};

/** Starts a local, stateful server for the API on 127.0.0.1. */
export async function startSandbox(options: SandboxOptions = {}): Promise<Sandbox> {
  const settings = resolveOptions(options);
  const { dialect, prefix } = settings;
  await loadSodium();
  const faults = new Faults();
  const service = new Service(
    settings,
    (routers[dialect] ??= createRouter([...routes, graphqlRoute], dialect)),
    () => faults.armed,
  );
  const gateway = new Gateway(service, faults);

  const server = await listen(settings.port, async (request, response) => {
    if (request.path.startsWith(CONTROLS)) {
      send(response, encode(await control(sandbox, request)));
      return;
    }
    if (request.path === graphqlPath(prefix)) {
      const inner = { ...request, path: GRAPHQL };
      return gateway.serve(inner, service.match(inner), response);
    }
    const hasPrefix = request.path.startsWith(`${prefix}/`);
    const inner = hasPrefix ? { ...request, path: request.path.slice(prefix.length) } : request;
    // The management API is never under the prefix, and all else always is.
    const isServed =
      (prefix === "" || hasPrefix !== isManagement(inner.path)) && !isStorage(inner.path) && inner.path !== GRAPHQL;
    await gateway.serve(inner, isServed ? service.match(inner) : undefined, response);
  });
  const close = async (): Promise<void> => {
    await Promise.all([stop(server), stop(storage)]);
  };
  const sandbox: Sandbox = new Sandbox(originOf(server), faults, service, gateway, close);
  const storage = await listen(0, (request, response) =>
    gateway.serve(request, isStorage(request.path) ? service.match(request) : undefined, response),
  );
  settings.storageOrigin = originOf(storage);
  return sandbox;
}

function originOf(server: Server): string {
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}
