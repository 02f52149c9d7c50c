import { z } from "zod";
import { record } from "../provider/call";
import { field } from "../provider/fields";

export const text = z.string();
export const count = z.number();
export const flag = z.boolean();

/** A user, an organization or a bot. */
export const account = record(
  "Account",
  { login: text },
  { id: count, nodeId: text, type: text, siteAdmin: flag, url: text, htmlUrl: text, avatarUrl: text, gravatarId: text },
);

export const repository = record(
  "RepositorySummary",
  { id: count, name: text },
  {
    fullName: text,
    nodeId: text,
    owner: account,
    description: text,
    private: flag,
    visibility: text,
    fork: flag,
    archived: flag,
    defaultBranch: text,
    url: text,
    htmlUrl: text,
  },
);

export const directionField = field(z.enum(["asc", "desc"]).optional(), "The order. By default `desc`.");

/** An argument that takes one value or several. */
export function oneOrMany<Item extends z.ZodType>(item: Item, error: string): z.ZodUnion<[Item, z.ZodArray<Item>]> {
  return z.union([item, z.array(item)], error);
}
