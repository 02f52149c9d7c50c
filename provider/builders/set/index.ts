import { z } from "zod";
import { CharterError } from "../../../api/errors";
import type { Context } from "../../context";
import { field, type Props } from "../../fields";
import { kindOver, type Constraint, type InputsOf, type Kind, type Observed } from "../../kind";
import { SetWriter } from "./apply";
import { compareSet, editsIn, neededFor, observedSet, readSet, uncheckedIn, type Comparison } from "./compare";
import type { LiveEntry, SetDefinition } from "./definition";
import { SetModel } from "./model";

export type { Batch, LiveEntry, Need, PartialList } from "./definition";
export { asList, byName, byRole, type Entry, type Layout } from "./layouts";

const options = {
  // Not `local`, as turning it on must write.
  exclusive: field(z.boolean().optional(), "Also remove the entries that are not listed, in each input that is given."),
  maxRemovals: field(
    z.int().min(0).optional(),
    "The most entries that one run may remove. By default five, or a quarter of the set if that is more.",
    { local: true },
  ),
  onDelete: field(
    z.enum(["keep", "remove"]).default("keep"),
    "Whether the listed entries stay or are removed when the resource is deleted.",
    { local: true },
  ),
};

const RULE =
  "It manages the entries that it lists, and removes one that leaves the list. Other entries are left alone, unless " +
  "`exclusive` is set.";

export type SetKind<Shape extends z.ZodRawShape> = Kind<InputsOf<Shape & typeof options>>;

/** A kind of which one resource holds many entries. Like a setting, a set always exists and needs no adoption. */
export function setKind<Shape extends z.ZodRawShape, Value, Live extends LiveEntry<Value> = LiveEntry<Value>>(
  definition: SetDefinition<Shape, Value, Live>,
): SetKind<Shape> {
  const {
    name,
    description,
    scope,
    inputs: shape,
    access,
    label,
    identify,
    effects,
    vet,
    constraints = [],
  } = definition;
  const model = new SetModel(definition, shape);
  const kind = kindOver<Props, unknown>(
    { ...shape, ...options },
    {
      ...({ access, label, identify, effects, vet } as Pick<Kind, "access" | "label" | "identify" | "effects" | "vet">),
      name,
      description: `${description}\n\n${RULE}`,
      scope,
      nature: "setting",
      constraints: [(inputs) => model.duplicateIn(inputs), ...(constraints as Constraint<Props>[])],
      set: {
        inputs: model.inputs,
        caseless: definition.caseless,
        entriesIn: (inputs) => model.entriesIn(inputs),
        valueOf: (input, entries) => model.valueOf(input, entries),
        editsIn: ({ live, changed }) => editsIn(model, live.facts as Comparison, dueBy(changed)),
        valuesOf: (entries) => Object.fromEntries(model.inputs.map((input) => [input, model.valueOf(input, entries)])),
        unmanaged: async (inputs, context) =>
          ownAmong(model, (await compareSet(model, inputs, context)).unmanaged, context),
      },

      async find(inputs, context) {
        if (await model.behaviour.isOrphaned?.(context, inputs)) return undefined;
        const comparison = await compareSet(model, inputs, context, neededFor(inputs, context));
        return observedSet(model, inputs, comparison, context);
      },
      async list(context) {
        const parents = (await model.behaviour.parents?.(context)) ?? [{}];
        return (await Promise.all(parents.map((parent) => listSet(model, parent, context)))).flat();
      },
      create: () => Promise.reject(new CharterError("what it belongs to is gone. Run `pulumi up --refresh`.")),
      update: (inputs, { changed, live }, context) =>
        new SetWriter(model, inputs, context).apply(live.facts as Comparison, dueBy(changed)),
      leaves: (inputs) => inputs.onDelete !== "remove",
      async remove(inputs, _live, context) {
        const unlisted = Object.entries(inputs).filter(([input]) => !model.inputs.includes(input));
        const emptied = Object.fromEntries(unlisted);
        await new SetWriter(model, emptied, context).apply(await compareSet(model, emptied, context), () => false);
      },
    },
  );
  return kind as SetKind<Shape>;
}

function dueBy(changed: ReadonlySet<string>): (input: string) => boolean {
  return (input) => changed.has(input) || changed.has("exclusive");
}

async function ownAmong({ behaviour }: SetModel, entries: LiveEntry[], context: Context): Promise<LiveEntry[]> {
  const inherited = await Promise.all(entries.map(async (entry) => behaviour.isInherited?.(entry, context)));
  return entries.filter((_, index) => !inherited[index]);
}

/** An empty set has nothing to export, and nothing unmanaged. */
async function listSet(model: SetModel, parent: Props, context: Context): Promise<Observed[]> {
  const live = await readSet(model, parent, context);
  const entries = (await ownAmong(model, [...live.entries.values()], context)).sort((a, b) =>
    a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1,
  );
  if (entries.length === 0 && live.hidden === undefined) return [];
  const valuesOf = (some: LiveEntry[]): Props => {
    const used = model.inputs.filter((input) => some.some((entry) => entry.input === input));
    return Object.fromEntries(used.map((input) => [input, model.valueOf(input, some)]));
  };
  const own = entries.filter(({ builtIn }) => !builtIn);
  return [
    {
      values: { ...parent, ...valuesOf(entries) },
      ...(own.length < entries.length && { ownValues: valuesOf(own), builtIn: own.length === 0 }),
      unchecked: uncheckedIn(model.inputs, live, entries),
      facts: { entries },
    },
  ];
}
