import { printable } from "../../api/text";
import type { Context } from "../../provider/context";
import { DependantsError } from "../../provider/referent";
import { Entries } from "../secrets/entries";
import { environmentSecret, environmentVariable } from "../secrets/kinds";
import { ENVIRONMENT } from "../secrets/scopes";
import { environmentPath, environmentsOf } from "./environments";

const CONTENTS = [
  { noun: "secrets", kind: environmentSecret },
  { noun: "variables", kind: environmentVariable },
] as const;

export async function deleteEnvironment(environment: string, context: Context): Promise<void> {
  // A secret that was added a moment ago could not be brought back.
  context.prepareToWrite("fresh");
  const lists = CONTENTS.map(async ({ noun, kind }) => {
    const entries = await new Entries(ENVIRONMENT, noun, { environment }, context).collection.all();
    return { noun, kind, names: entries.map(({ name }) => name).sort() };
  });
  const held = (await Promise.all(lists)).filter(({ names }) => names.length > 0);
  if (held.length > 0) {
    const told = held.map(({ noun, names }) => `its ${noun} ${printable(names.join(", "))}`).join(" and ");
    throw new DependantsError(`${told} would be deleted with it. Delete those first.`, {
      named: held.flatMap(({ kind, names }) =>
        names.map((name) => ({ kind, repositoryId: context.repository.id, inputs: { environment, name } })),
      ),
    });
  }
  await context.api.delete(environmentPath(context, environment));
  await environmentsOf(context).forget(environment.toLowerCase());
}
