import { CharterError } from "./errors";
import type { Reply, Request } from "./request";
import type { Settings } from "./settings";
import { printable } from "./text";

/**
 * A repository's old path redirects to `/repositories/{id}` after a rename, but after a transfer too. A write that
 * followed the redirect unchecked could change another owner's repository, or send it a secret.
 */
export async function requireSameOwner(
  request: Request,
  target: URL,
  { movedFrom }: Settings,
  send: (request: Request) => Promise<Reply>,
): Promise<void> {
  const asked = /^\/repos\/([^/]+)\//.exec(request.path)?.[1]?.toLowerCase();
  if (request.method === "GET" || asked === undefined || movedFrom.some((old) => old.toLowerCase() === asked)) return;
  const [, id, named] = /\/repositories\/(\d+)(?:\/|$)|\/repos\/([^/]+)\//.exec(target.pathname) ?? [];
  const reply =
    id && (await send({ method: "GET", path: `/repositories/${id}`, auth: request.auth, org: request.org }));
  const owner = reply ? String((reply.body as { full_name?: string } | undefined)?.full_name).split("/")[0] : named;
  if (owner === undefined || owner.toLowerCase() === asked) return;
  throw new CharterError(`The repository now belongs to ${printable(owner)}, so nothing was written to it.`, {
    refusal: "not applicable",
  });
}
