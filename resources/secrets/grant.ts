import { z } from "zod";
import { defineCollection, type Collection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import { field } from "../../provider/fields";
import { defineKind, type InputsOf, type Kind } from "../../provider/kind";
import { MissingReferenceError } from "../../provider/referent";
import { Entries } from "./entries";
import { entryName, familyFields, type FamilyField, type Noun } from "./fields";
import { orgSecret, orgVariable } from "./kinds";
import { isListedBy } from "./listed-grant";
import { warnOfPrivateGrants } from "./reach";
import { ORG } from "./scopes";

const inputsFor = (noun: Noun, owner: string): { name: typeof entryName; family: FamilyField } => ({
  name: field(entryName, 'Its name. The organization must have it, with `visibility: "selected"`.', {
    identity: "fixed",
    caseless: true,
    refersTo: { noun: owner, kind: owner, checkedByKind: true },
  }),
  family: familyFields[noun],
});
type Inputs = InputsOf<ReturnType<typeof inputsFor>>;

const STAMP_WARNING =
  " A grant can move the secret's time stamp, which its `OrgSecret` treats as an overwrite until the next `up`, " +
  "unless it has `ignoreValueDrift`.";

const granted = defineCollection(z.object({ id: z.number() }), (_, path: string) => ({
  path,
  key: "repositories",
  keyOf: ({ id }) => String(id),
}));

function grantKind(noun: Noun, owner: "OrgSecret" | "OrgVariable"): Kind<Inputs, undefined> {
  const singular = noun.slice(0, -1);
  const entries = (grant: Inputs, context: Context): Entries => new Entries(ORG, noun, grant, context);
  const pathOf = (grant: Inputs, context: Context): string =>
    `${entries(grant, context).pathOf(grant.name)}/repositories`;

  const grants = (grant: Inputs, context: Context): Collection<{ id: number }> =>
    granted(context, pathOf(grant, context));

  async function visibilityOf(grant: Inputs, context: Context): Promise<string | undefined> {
    return (await entries(grant, context).collection.find(grant.name.toUpperCase()))?.visibility;
  }

  // There is no `list`: the secret or variable lists its grants, which must not also count as unmanaged objects.
  return defineKind({
    name: `${owner}Grant`,
    description:
      `Grants one repository access to an organization ${singular}, so that teams in different stacks can share it.\n\n` +
      `Leave \`repositories\` out of the \`${owner}\`, or it will revoke the grant.` +
      (noun === "secrets" ? STAMP_WARNING : ""),
    scope: "repository",
    inputs: inputsFor(noun, owner),
    access: (grant) => ORG.access(noun, grant),

    async find(grant, context) {
      if ((await visibilityOf(grant, context)) !== "selected") return undefined;
      const granted = await grants(grant, context).find(`${context.repository.id}`);
      return granted && { values: { name: grant.name, family: grant.family } };
    },
    async create(grant, context) {
      context.look = "confirmed";
      const visibility = await visibilityOf(grant, context);
      if (!visibility)
        throw new MissingReferenceError(`name: ${context.org} has no such ${singular}. Create it first.`);
      if (visibility !== "selected") {
        throw new MissingReferenceError(
          `name: the visibility of the ${singular} is "${visibility}". A grant needs "selected".`,
        );
      }
      const { id } = context.repository;
      await context.api.put(`${pathOf(grant, context)}/${id}`);
      await grants(grant, context).record({ id });
      await warnOfPrivateGrants(grant.family, [context.repository], context);
    },
    update: () => Promise.resolve(),
    isListed: (grant, context) => isListedBy(noun === "secrets" ? orgSecret : orgVariable, grant, context),
    async remove(grant, _live, context) {
      const { id } = context.repository;
      await context.api.delete(`${pathOf(grant, context)}/${id}`);
      await grants(grant, context).forget(`${id}`);
    },
  });
}

export const grantKinds = [grantKind("secrets", "OrgSecret"), grantKind("variables", "OrgVariable")];
