import { z } from "zod";
import { CharterError } from "../../api/errors";
import { path } from "../../api/path";
import { printable } from "../../api/text";
import type { Context } from "../../provider/context";

/** The names of the fine-grained permissions that a custom role can have on this server. */
export function offeredPermissions(sort: "organization" | "repository", context: Context): Promise<string[]> {
  const address = path`/orgs/${context.org}/${sort}-fine-grained-permissions`;
  return context.once(address, async () =>
    (await context.api.get(address, z.array(z.object({ name: z.string() })))).map(({ name }) => name),
  );
}

/** GitHub's own refusal does not say which one it is, and a plan would not foresee it. */
export function requireOffered(permissions: string[], offered: string[]): void {
  const known = new Set(offered);
  const unknown = permissions.filter((name) => !known.has(name));
  if (unknown.length === 0) return;
  throw new CharterError(
    `permissions: unknown permission ${quotedList(unknown)}. This server has: ${printable(offered.toSorted().join(", "))}.`,
  );
}

export function quotedList(names: string[]): string {
  return names.map((name) => `"${printable(name)}"`).join(", ");
}
