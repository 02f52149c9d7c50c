import { distance } from "fastest-levenshtein";
import { z } from "zod";
import { CharterError, unless } from "../../api/errors";
import { path } from "../../api/path";
import { printable } from "../../api/text";
import { defineCollection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import { MissingReferenceError, type Referent } from "../../provider/referent";

const SUGGESTIONS = 5;

// One dialect gives the id as a string.
export const groupReply = z.object({ group_id: z.coerce.number(), group_name: z.string() });
export type Group = z.output<typeof groupReply>;

/** An id, or an exact name. */
export type GroupRef = number | string;

export const groupPath = ({ org }: Context, id: number): string => path`/orgs/${org}/external-group/${id}`;

const groupList = defineCollection(groupReply, ({ org }) => ({
  path: path`/orgs/${org}/external-groups`,
  key: "groups",
  keyOf: (group) => String(group.group_id),
}));

export const allGroups = (context: Context): Promise<Group[]> => groupList(context).all();

export const externalGroups: Referent = {
  noun: "external group",
  checkedByKind: true,
  async find(ref, context) {
    const group = (await allGroups(context)).find((each) => isGroup(ref, each));
    return group && { id: group.group_id, name: group.group_name };
  },
};

export function isGroup(ref: GroupRef, { group_id, group_name }: Group): boolean {
  return ref === group_name || String(ref) === String(group_id);
}

export function describeGroup({ group_id, group_name }: Group): string {
  return `"${printable(group_name)}" (id ${group_id})`;
}

export async function groupIdOf(ref: GroupRef, context: Context): Promise<number> {
  if (typeof ref === "number") {
    // Where the groups cannot be listed, the server's answer to the write must tell.
    const known = await context.once(`access to the groups of ${context.org}`, () =>
      unless([403, 404], allGroups(context)),
    );
    if (!known || (await allGroups(context)).some((group) => group.group_id === ref)) return ref;
    throw new MissingReferenceError(`group: ${context.org} has no external group with the id ${ref}.`);
  }
  const groups = await allGroups(context);
  const matches = groups.filter((group) => isGroup(ref, group));
  if (matches[0] && matches.length === 1) return matches[0].group_id;
  const name = `"${printable(ref)}"`;
  if (matches.length === 0)
    throw new MissingReferenceError(`group: no group is named exactly ${name}. ${suggest(ref, groups)}`);
  throw new CharterError(
    `group: ${name} matches several groups: ${matches.map(describeGroup).join(", ")}. Give the id of one.`,
  );
}

function suggest(name: string, groups: Group[]): string {
  if (groups.length === 0) return "The organization has no external groups.";
  const wanted = name.toLowerCase();
  const scored = groups.map((group) => {
    const other = group.group_name.toLowerCase();
    return { group, remoteness: other.includes(wanted) ? 0 : distance(wanted, other) };
  });
  const nearest = scored.sort((a, b) => a.remoteness - b.remoteness).slice(0, SUGGESTIONS);
  return `The nearest of the ${groups.length} found: ${nearest.map(({ group }) => describeGroup(group)).join(", ")}.`;
}

const memberReply = z.object({ member_login: z.string() });

/** Undefined if the group is gone. */
export async function loginsIn(id: number, context: Context): Promise<string[] | undefined> {
  const members = await unless([404], context.api.list(groupPath(context, id), memberReply, { key: "members" }));
  return members?.map(({ member_login }) => member_login);
}
