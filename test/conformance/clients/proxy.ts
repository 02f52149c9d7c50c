import { request } from "node:http";
import type { Sandbox } from "../../../sandbox";
import { listen } from "../loopback";

/**
 * The variables that send a Go program through a proxy, which gives every plain request to the sandbox and refuses
 * tunnels. So the program reaches no other host, whatever address it asks for.
 */
export async function confinedTo(sandbox: Sandbox) {
  const proxy = await listen((incoming, response) => {
    const { pathname, search } = new URL(incoming.url!);
    const { method, headers } = incoming;
    const forward = request(new URL(sandbox.url).origin + pathname + search, { method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode!, reply.headers)),
    );
    incoming.pipe(forward);
  });
  return { HTTP_PROXY: proxy, HTTPS_PROXY: proxy };
}
