import type { Context } from "../../provider/context";
import { field } from "../../provider/fields";
import { kindOver, type Kind } from "../../provider/kind";
import { sightOf } from "../../provider/sight";
import { writeSelection } from "../../provider/selection";
import { Entries } from "./entries";
import { entryAudit, entryName, entryValue, selectedOnly, type EntryFacts, type EntryInputs } from "./fields";
import { warnIfOutOfReach } from "./reach";
import type { Scope } from "./scopes";

export type VariableInputs = EntryInputs & {
  value: string;
};

const variableFields = {
  name: field(entryName, "The name, which is case-insensitive. A new one renames the variable.", {
    identity: "renamable",
    caseless: true,
  }),
  value: field(entryValue, "The value, at most 48 KB."),
};

export function variableKind(scope: Scope): Kind<VariableInputs, EntryFacts> {
  const variablesOf = (inputs: VariableInputs, context: Context): Entries =>
    new Entries(scope, "variables", inputs, context);
  return kindOver<VariableInputs, EntryFacts>(
    { ...variableFields, ...scope.inputs("variables") },
    {
      name: `${scope.prefix}Variable`,
      description: `A variable of ${scope.owner}.`,
      scope: scope.level,
      variants: scope.variants?.("variables"),
      keepsOmitted: ["repositories"],
      valueField: "value",
      audit: entryAudit,
      constraints: [selectedOnly],
      access: (inputs) => scope.access("variables", inputs),

      find: (inputs, context) => variablesOf(inputs, context).find(inputs),
      list: (context, variant, detailed) => Entries.list(scope, "variables", context, variant, detailed),

      async create(inputs, context) {
        const { name, value, visibility, repositories } = inputs;
        const variables = variablesOf(inputs, context);
        const ids = repositories && (await context.repositories.ids(repositories));
        await variables.writing(() =>
          context.api.post(variables.path, { name, value, visibility, selected_repository_ids: ids }),
        );
        await variables.collection.record({ name, value, visibility });
        await warnIfOutOfReach(inputs, context);
      },

      async update(inputs, { changed, live }, context) {
        const { name, value, visibility, repositories } = inputs;
        const reshared = changed.has("visibility") || (changed.has("repositories") && repositories !== undefined);
        const ids = reshared ? repositories && (await context.repositories.ids(repositories)) : undefined;
        const variables = variablesOf(inputs, context);
        const oldName = live.values.name ?? name;
        // A PATCH that names repositories replaces them, also those that are out of sight.
        const isApart =
          ids !== undefined &&
          live.values.visibility === "selected" &&
          ((changed.size === 1 && changed.has("repositories")) || (await sightOf(context)).is !== "full");
        const body = {
          ...(changed.has("name") && { name }),
          ...(changed.has("value") && { value }),
          ...(reshared && !isApart && { visibility, selected_repository_ids: ids }),
        };
        if (!isApart && Object.keys(body).length === 0) return;
        if (isApart) await writeSelection(variables.grantsPath(oldName), ids, context);
        if (Object.keys(body).length > 0) {
          await context.api.patch(variables.pathOf(oldName), body);
          await variables.collection.forget(oldName.toUpperCase());
          await variables.collection.record({ name, value, visibility });
        }
        await warnIfOutOfReach(inputs, context);
      },

      remove: (inputs, _live, context) => variablesOf(inputs, context).remove(inputs.name),
    },
  );
}
