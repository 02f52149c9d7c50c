import { z } from "zod";
import { path } from "../../api/path";
import { defineCollection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import type { Referred } from "../../provider/referent";
import { orgRolesPath } from "./org-roles";

export type HolderSort = "teams" | "users";

export interface Holder extends Referred {
  /** It has the role only through a team. */
  inherited: boolean;
}

const common = z.object({ id: z.number(), assignment: z.string().optional() });
const holderReply = z
  .union([common.extend({ slug: z.string() }), common.extend({ login: z.string() })])
  .transform((reply): Holder => ({
    id: reply.id,
    name: "slug" in reply ? reply.slug : reply.login,
    inherited: reply.assignment === "indirect",
  }));

export const holderList = defineCollection(holderReply, (context, roleId: number, sort: HolderSort) => ({
  path: orgRolesPath(context) + path`/${roleId}/${sort}`,
  keyOf: ({ id }) => String(id),
}));

/** The teams, and then the users, that have an organization role. */
export async function holdersOf(roleId: number, context: Context): Promise<(Holder & { input: HolderSort })[]> {
  const lists = (["teams", "users"] as const).map(async (input) =>
    (await holderList(context, roleId, input).all()).map((holder) => ({ ...holder, input })),
  );
  return (await Promise.all(lists)).flat();
}
