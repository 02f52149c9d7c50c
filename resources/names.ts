import type { Context } from "../provider/context";
import type { Props } from "../provider/fields";
import type { Field } from "../provider/kind";
import { allGroups, isGroup } from "./teams/external-groups";
import { kindNamed } from "./index";
import { Runners } from "./runners/self-hosted";

/** The name or the id of another object. */
export type Ref = string | number;

/** Gives the name that the server has for it. `inputs` are those of the resource that refers to it. */
export type NameLookup = (ref: Ref, context: Context, inputs: Props) => Promise<string | undefined>;

const repository: NameLookup = async (ref, { repositories }) => {
  const found = await repositories.find(ref);
  return found && repositories.refOf(found);
};

const runner: NameLookup = async (ref, context) =>
  typeof ref === "string"
    ? ref
    : (await new Runners(context.where.repository ? "repository" : "org", context).find(ref))?.name;

const group: NameLookup = async (ref, context) =>
  (await allGroups(context)).find((each) => isGroup(ref, each))?.group_name;

/** Inputs that mean the same in every kind, and refer to something that no kind manages. */
const BY_INPUT: Record<string, NameLookup | undefined> = {
  repository,
  repositories: repository,
  exceptRepositories: repository,
  runner,
  runners: runner,
  group,
};

/** Nothing for an input that refers to no other object. */
export function nameLookupFor({ name, references }: Field): NameLookup | undefined {
  if (!references) return BY_INPUT[name];
  return async (ref, context, { enterprise }) => {
    if (typeof ref === "string") return ref;
    const listed = await kindNamed(references).list?.(context.sibling(), { enterprise }, false);
    return listed?.find(({ id }) => id === String(ref))?.values.name as string | undefined;
  };
}
