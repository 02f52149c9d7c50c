import { z } from "zod";
import { path } from "../../api/path";
import type { Context } from "../../provider/context";
import type { Ref, Referent, Referred } from "../../provider/referent";

export const userRef = z.union(
  [
    z.string().regex(/^\w[\w-]{0,99}(\[bot\])?$/, "must be a login, without @ and not an email address"),
    z.int().positive(),
  ],
  "must be a user's login or id",
);

export const userReply = z
  .object({ id: z.number(), login: z.string() })
  .transform(({ id, login }) => ({ id, name: login }));

/** The routes for users answer for organizations too. */
const accountReply = z.object({ id: z.number(), login: z.string(), type: z.string().optional() });

const keyOf = (ref: Ref): string => (typeof ref === "number" ? `user id ${ref}` : `user ${ref.toLowerCase()}`);

function learn(user: Referred, context: Context): void {
  for (const ref of [user.id, user.name]) void context.once(keyOf(ref), () => Promise.resolve(user));
}

/** Asks the server, whatever the run has read before. */
export async function readUser(ref: Ref, { api }: Context): Promise<Referred | undefined> {
  const account = await api.find(typeof ref === "number" ? path`/user/${ref}` : path`/users/${ref}`, accountReply);
  return account && account.type !== "Organization" ? { id: account.id, name: account.login } : undefined;
}

/** A login that its owner gives up can be taken by a stranger, who must not get that person's access. */
export const users: Referent = {
  noun: "user",
  namesake: "refused",
  hint: "Check the login, which must be a person's and not an organization's.",
  learn,
  async find(ref, context) {
    const user = await context.once(keyOf(ref), () => readUser(ref, context));
    if (user) learn(user, context);
    return user;
  },
};
