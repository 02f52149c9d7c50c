import { z } from "zod";
import { hasStatus } from "../../api/errors";
import { path } from "../../api/path";
import type { Reply } from "../../api/request";
import type { Access } from "../../provider/access";
import { defineCollection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import type { Referent } from "../../provider/referent";
import { field } from "../../provider/fields";
import type { CommonInputs, Constraint } from "../../provider/kind";

const CONFLICT_PATIENCE = 30_000;

/** An enterprise, or else an organization: by default that of the context. */
export type Owner = CommonInputs & { enterprise?: string };

export const enterpriseField = field(
  z
    .string()
    .regex(/^\w[\w.-]*$/, "must be a slug, such as acme-corp")
    .optional(),
  "The slug of an enterprise, in place of `org`. Requires a classic personal access token.",
  { identity: "fixed", caseless: true },
);

export const oneOwner: Constraint<Owner> = ({ org, enterprise }) =>
  org !== undefined &&
  enterprise !== undefined && { field: "enterprise", reason: "cannot be given together with org. Give one of the two" };

export function accessFor({ enterprise }: Owner): Access {
  if (enterprise !== undefined) return { permissions: [], scope: "admin:enterprise" };
  return { permissions: ["organization_administration"], scope: "write:org" };
}

export function configurationsPath({ enterprise, org }: Owner, context: Context, id?: number | string): string {
  const owner = enterprise ? path`/enterprises/${enterprise}` : path`/orgs/${org ?? context.org}`;
  return `${owner}/code-security/configurations${id === undefined ? "" : path`/${id}`}`;
}

export const configurationReply = z.looseObject({
  id: z.number(),
  name: z.string(),
  target_type: z.string().optional(),
});
export type Configuration = z.output<typeof configurationReply>;

/** All that the owner can use: its own, the built-in ones, and those of its enterprise. */
export const configurations = defineCollection(configurationReply, (context, owner: Owner) => ({
  path: configurationsPath(owner, context),
  keyOf: ({ id }) => String(id),
  itemPath: (id) => configurationsPath(owner, context, id),
}));

export const configurationReferent: Referent = {
  noun: "configuration",
  kind: "CodeSecurityConfiguration",
  checkedByKind: true,
  find: async (ref, context, owner) => configurations(context, owner).seenByKey(String(ref)),
};

export function isOwn({ enterprise }: Owner, { target_type }: Configuration): boolean {
  return target_type === undefined || target_type === (enterprise ? "enterprise" : "organization");
}

/** The server answers 409 while it is still applying an earlier change. */
export function whenFree(context: Context, write: () => Promise<Reply>): Promise<Reply> {
  const start = context.clock.now();
  return context.waitFor("an earlier change of code security to finish", async () => {
    try {
      return await write();
    } catch (error) {
      if (!hasStatus(error, 409)) throw error;
      if (/in progress/i.test(error.reason) || context.clock.now() - start < CONFLICT_PATIENCE) return undefined;
      throw error;
    }
  });
}
