import { z } from "zod";
import { path } from "../../api/path";
import { printable } from "../../api/text";
import { asList, setKind, type Entry, type LiveEntry } from "../../provider/builders/set";
import type { Collection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import { holderName, type Effect, type Transition } from "../../provider/effects";
import { field } from "../../provider/fields";
import type { InputsOf } from "../../provider/kind";
import { MissingReferenceError, type Referred } from "../../provider/referent";
import { memberOf, whyMembersHidden } from "../members/roster";
import { userRef, users } from "../members/users";
import { teamRef, teams } from "../teams/teams";
import { holderList, holdersOf, type Holder, type HolderSort } from "./holders";
import { describeOrgRole, orgRoleList, orgRoles, orgRolesPath } from "./org-roles";
import { roleRef } from "./repo-roles";

const inputs = {
  role: field(
    roleRef,
    "A custom role, or a predefined one such as `all_repo_read` or `security_manager`: its name or id.",
    {
      identity: "fixed",
      caseless: true,
      refersTo: orgRoles,
    },
  ),
  teams: field(z.array(teamRef).optional(), "The teams that have it, by name, slug or id.", {
    unordered: true,
    refersTo: teams,
  }),
  users: field(z.array(userRef).optional(), "The members who have it directly, by login or id.", {
    unordered: true,
    caseless: true,
    refersTo: users,
  }),
};
type Inputs = InputsOf<typeof inputs>;

interface Assignment extends LiveEntry<undefined> {
  id: number;
}

interface Target {
  /** As it is called now. */
  holder: Referred;
  /** The path that gives or takes its role. */
  address: string;
  list: Collection<Holder>;
}

async function locate({ input, name }: Entry, { role }: Inputs, context: Context): Promise<Target> {
  const { id } = await context.refs(orgRoles).getParent(role);
  const holder: Referred = await (input === "teams" ? context.refs(teams) : context.refs(users)).get(name);
  const address = orgRolesPath(context) + path`/${input}/${holder.name}/${id}`;
  return { holder, address, list: holderList(context, id, input as HolderSort) };
}

async function effects({ inputs: { role }, edits }: Transition<Inputs>, context: Context): Promise<Effect[]> {
  const found = role === undefined || edits.length === 0 ? undefined : await context.refs(orgRoles).findParent(role);
  const told = describeOrgRole(found?.role ?? { name: String(role ?? "that is known only after apply") });
  return edits.flatMap(({ before, after }): Effect[] => {
    if (before && after) return [];
    const entry = after ?? before;
    return entry ? [{ is: after ? "gains" : "loses", who: holderName(entry), ...told }] : [];
  });
}

export const orgRoleAssignments = setKind<typeof inputs, undefined, Assignment>({
  name: "OrgRoleAssignments",
  description:
    "The teams and members that have an organization role.\n\nPredefined roles can be assigned on every plan. Whoever " +
    "has the role only through a team is left alone. A user must be a member: for someone who is only invited, the " +
    "step fails until they accept, so give newcomers the role through a team.",
  scope: "org",
  inputs,
  access: () => ({
    permissions: ["members"],
    readPermissions: ["members", "organization_custom_org_roles"],
    scope: "admin:org",
  }),
  entries: { teams: asList, users: asList },
  effects,

  parents: async (context) => (await orgRoleList(context).all()).map(({ name }) => ({ role: name })),
  isOrphaned: async (context, { role }) => !(await context.refs(orgRoles).findParent(role)),
  async list(context, { role }) {
    const { id } = await context.refs(orgRoles).getParent(role);
    return (await holdersOf(id, context)).map((holder) => ({ ...holder, value: undefined }));
  },
  async refuses({ input, name }, _step, context): Promise<false> {
    if (input !== "users") return false;
    const { id } = await context.refs(users).get(name);
    if ((await whyMembersHidden(context)) ?? (await memberOf(context, id))) return false;
    const who = context.isSecret(input) ? "an entry" : `"${printable(String(name))}"`;
    // As a missing reference, so that a plan allows for an earlier step that adds the member.
    throw new MissingReferenceError(
      `users: ${who} is not a member of the organization, and only a member can have a role. ` +
        "Someone who is invited must accept first.",
    );
  },
  async add(entry, context, declared) {
    const { holder, address, list } = await locate(entry, declared, context);
    await context.api.put(address);
    await list.record({ id: holder.id, name: holder.name, inherited: false });
    return undefined;
  },
  async remove(live, context, declared) {
    const { address, list } = await locate({ ...live, name: live.id }, declared, context);
    await context.api.delete(address);
    await list.forget(String(live.id));
  },
});
