import { once } from "node:events";
import { type IncomingMessage, type Server, type ServerResponse, createServer } from "node:http";
import type { ApiRequest } from "./context";
import { type Headers, replyForError } from "./reply";
import { encode, readText, send } from "./wire";

type Listener = (request: ApiRequest, response: ServerResponse) => Promise<void> | void;

export function toRequest(
  method: string,
  target: string,
  origin: string,
  text = "",
  headers: Headers = {},
): ApiRequest {
  const [path = "", ...query] = target.split("?");
  return { method, path, query: new URLSearchParams(query.join("?")), headers, text, origin };
}

export async function listen(port: number, listener: Listener): Promise<Server> {
  // Idle connections are kept, as closing one can race with a client's next request and look like a fault.
  const server = createServer({ keepAliveTimeout: 0 }, (incoming, response) => {
    read(incoming)
      .then((request) => listener(request, response))
      .catch((error: unknown) =>
        response.headersSent ? response.destroy() : send(response, encode(replyForError(error))),
      );
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return server;
}

export async function stop(server: Server): Promise<void> {
  const closed = new Promise((resolve) => server.close(resolve));
  server.closeAllConnections();
  await closed;
}

async function read(incoming: IncomingMessage): Promise<ApiRequest> {
  const headers = Object.fromEntries(Object.entries(incoming.headers).map(([name, value]) => [name, String(value)]));
  const origin = `http://${headers.host ?? `127.0.0.1:${incoming.socket.localPort}`}`;
  return toRequest(incoming.method ?? "GET", incoming.url ?? "/", origin, await readText(incoming), headers);
}
