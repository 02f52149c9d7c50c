import { CharterError } from "../../api/errors";
import { orUnchecked } from "../../api/graphql";
import type { Context } from "../../provider/context";
import type { Effect, Transition } from "../../provider/effects";
import { defineKind } from "../../provider/kind";
import type { Ref } from "../../provider/referent";
import { userReply } from "../members/users";
import { requireUnnamed } from "../still-named";
import { checkDeclaredNesting, noSecretChild } from "./nesting";
import { completed, delegationsOf, hasWriteOnlyKeys } from "./review-delegation";
import { currentTeam, teamWithId, whyTeamsHidden } from "./team-lookup";
import { inputs, outputs, setOutputs, valuesOf, type Inputs, type Live } from "./team-values";
import { createTeam, deleteTeam, updateTeam } from "./team-writes";
import { ownTeams, slugOf, teamNamed, teamPath, teams, type Team } from "./teams";

async function find({ name, reviewDelegation }: Inputs, context: Context): Promise<Live | undefined> {
  const { id } = context;
  const found = await (id === undefined ? teamNamed(name, context) : teamWithId(Number(id), name, context));
  if (!found) return undefined;
  if (found.type === "enterprise")
    throw new CharterError("it is an enterprise team, which only the enterprise can change.");
  setOutputs(found, context);
  const read = reviewDelegation && (await orUnchecked(delegationsOf(context)));
  const delegation = read?.value && (read.value.get(found.id) ?? { enabled: false });
  const isAdoption = !context.asDeclared;
  return {
    id: String(found.id),
    values: {
      ...(await valuesOf(found, context)),
      reviewDelegation: delegation && completed(delegation, reviewDelegation),
    },
    unchecked: read?.unchecked === undefined ? undefined : { reviewDelegation: read.unchecked },
    drifted: [
      // A create was cut short before it took its creator out.
      ...(context.memo.creator === undefined ? [] : ["name"]),
      ...(isAdoption && hasWriteOnlyKeys(reviewDelegation) ? ["reviewDelegation"] : []),
    ],
  };
}

async function list(context: Context, _variant: unknown, detailed: boolean): Promise<Live[]> {
  const own = await ownTeams(context);
  const hidden = await whyTeamsHidden(context);
  // A server without GraphQL has no review delegation that a program could declare.
  const delegations = detailed && own.length > 0 ? (await orUnchecked(delegationsOf(context))).value : undefined;
  const observe = async (found: Team): Promise<Live> => {
    const delegation = delegations?.get(found.id);
    const values = {
      ...(await valuesOf(found, context)),
      ...(delegation?.enabled && { reviewDelegation: delegation }),
    };
    return {
      id: String(found.id),
      values,
      inherited: [
        ...(values.permission === "pull" ? ["permission"] : []),
        ...(values.description ? [] : ["description"]),
      ],
      unchecked: hidden === undefined ? undefined : { "secret teams": hidden },
    };
  };
  return Promise.all(own.map(observe));
}

async function current({ name }: Inputs, { id }: Live, context: Context): Promise<Team> {
  const listed = await teamWithId(Number(id), name, context);
  if (!listed) throw new CharterError("it is gone. Run `pulumi up --refresh`.");
  return currentTeam(listed, context);
}

async function effects(
  { inputs: declared, before, isDelete, dropped }: Transition<Inputs>,
  context: Context,
): Promise<Effect[]> {
  const { name, parent } = declared;
  if (name === undefined) return [];
  const slug = slugOf(name);
  if (isDelete) {
    const found = await teamNamed(name, context);
    const people = found ? await context.api.list(`${teamPath(context, found.slug)}/members`, userReply) : [];
    return people.map((user) => ({ is: "loses", who: user.name, what: `the team ${slug}, which is deleted` }));
  }
  const called = async (ref: Ref | undefined): Promise<string | undefined> =>
    typeof ref === "number" ? ((await context.refs(teams).find(ref))?.name ?? String(ref)) : ref && slugOf(ref);
  const [from, to] = await Promise.all([called(before?.parent ?? undefined), called(parent)]);
  const effect = (is: Effect["is"], other: string | undefined): Effect[] =>
    other === undefined ? [] : [{ is, who: `team ${slug}`, what: `the access of the team ${other}` }];
  return from === to || (to === undefined && !dropped?.includes("parent"))
    ? []
    : [...effect("loses", from), ...effect("gains", to)];
}

export const team = defineKind({
  name: "Team",
  description:
    "A team of the organization. `TeamMembers` holds its people.\n\n" +
    "It is never replaced, and a rename replaces nothing that refers to it. Refer to it by its `name`, which a preview " +
    "knows. **A delete takes the team's memberships and its access to repositories with it**, and fails while it has " +
    "child teams, or another resource of the program names it.\n\nGitHub makes the user who creates a team its maintainer. An owner of the organization is taken " +
    "out again. Anyone else stays, as they could not manage the team otherwise.\n\n" +
    "Without GraphQL, `reviewDelegation` cannot be written and is not checked. Its keys that GitHub does not give " +
    "back never drift and are not exported, and a write resets those that are left out.",
  scope: "org",
  inputs,
  constraints: [noSecretChild],
  crossCheck: checkDeclaredNesting,
  outputs,
  idOutput: "teamId",
  keepsOmitted: Object.keys(inputs).filter((input) => input !== "parent"),
  neverPruned: "its members would lose their access",
  neverReplaced: "it holds people and their access",
  access: () => ({ permissions: ["members"], scope: "admin:org" }),
  identify: ({ name }) => Promise.resolve(slugOf(name)),
  effects,
  find,
  list,
  create: createTeam,
  update: async (declared, { changed, live }, context) =>
    updateTeam(declared, changed, await current(declared, live, context), context),
  async remove(declared, live, context) {
    const found = await current(declared, live, context);
    await requireUnnamed(teams, [found.id, found.slug, declared.name], declared, context);
    await deleteTeam(found, context);
  },
});
