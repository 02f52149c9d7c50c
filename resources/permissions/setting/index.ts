import { z } from "zod";
import { CharterError, unless } from "../../../api/errors";
import { differing } from "../../../provider/compare";
import type { Context } from "../../../provider/context";
import { field, type Props, type RepositoryRef } from "../../../provider/fields";
import { fieldsOf, kindOver, type Constraint, type InputsOf, type Kind } from "../../../provider/kind";
import {
  applies,
  dependants,
  holds,
  isSet,
  pick,
  type Condition,
  type Scope,
  type Setting,
  type SettingDefinition,
} from "./definition";
import { Documents } from "./documents";
import { forget, owe, owed, recall, remember, unremembered } from "./memory";

const onDelete = field(
  z.enum(["keep", "restore"]).default("keep"),
  "What becomes of a field when it or the resource leaves the program: it stays as it is, or gets back the value " +
    "that it had before. A renamed resource remembers those values only if it has `aliases`.",
  { local: true },
);

const SCOPES = {
  org: { prefix: "Org", permission: "organization_administration", scope: "admin:org" },
  repository: { prefix: "Repo", permission: "administration", scope: "repo" },
};

export type SettingKind<Shape extends z.ZodRawShape> = Kind<InputsOf<Shape & { onDelete: typeof onDelete }>>;

/** The kinds for an organization and for a repository, where the two differ in nothing else. */
export function settingKinds<Shape extends z.ZodRawShape>(
  definition: SettingDefinition<Shape>,
): [org: SettingKind<Shape>, repository: SettingKind<Shape>] {
  return [settingKind("org", definition), settingKind("repository", definition)];
}

export function settingKind<Shape extends z.ZodRawShape>(
  scope: Scope,
  definition: SettingDefinition<Shape>,
): SettingKind<Shape> {
  const setting: Setting = { ...definition, scope };
  const { prefix, permission, scope: classic } = SCOPES[scope];
  const names = Object.keys(setting.inputs);
  const owner = scope === "org" ? "an organization" : "a repository";
  const kind = kindOver<Props, unknown>(
    { ...setting.inputs, onDelete },
    {
      name: prefix + setting.name,
      description: `${setting.description.replace("{owner}", owner)}\n\nOnly the fields that are declared are managed.`,
      scope,
      nature: "setting",
      constraints: setting.conditions?.map(constraintOf),
      access: () => ({ permissions: [setting.permission ?? permission], scope: classic, edition: setting.edition }),

      async find(inputs, context) {
        return applies(setting, context) ? { values: await observe(setting, inputs, context) } : undefined;
      },
      async list(context) {
        // Some settings answer 422 for a repository that they do not apply to.
        const values = applies(setting, context) && (await unless([422], new Documents(setting, context).read(names)));
        return values ? [{ values }] : [];
      },
      create: () =>
        Promise.reject(new CharterError("the repository is public, and only a private one has this setting.")),

      async update(inputs, { changed, live }, context) {
        const declared = pick(inputs, names);
        const dropped = [...changed].filter((name) => !(name in declared));
        const changes = pick(declared, [...changed]);
        const due = [...dropped, ...owed(context)].filter(
          (name) => inputs.onDelete === "restore" && !(name in declared),
        );
        if (due.length > 0) await restore(setting, due, context, changes, declared);
        else {
          owe([], context);
          await new Documents(setting, context).write(changes, declared, live.values);
        }
        const needed = [...dependants(setting, Object.keys(declared)), ...owed(context)];
        const released = dropped.filter((name) => !needed.includes(name));
        forget(released, context);
      },
      leaves: (inputs) => inputs.onDelete !== "restore",
      remove(inputs, _live, context) {
        const declared = names.filter((name) => inputs[name] !== undefined);
        return restore(setting, [...declared, ...owed(context)], context);
      },
    },
  );
  return kind as SettingKind<Shape>;
}

function constraintOf(condition: Condition): Constraint<Props> {
  const { fields, on, is, implied } = condition;
  const reason = `can be given only with ${on} ${is.map((value) => JSON.stringify(value)).join(" or ")}`;
  return (inputs) => {
    if (holds(condition, inputs) || (implied && inputs[on] === undefined)) return false;
    const given = fields.find((name) => inputs[name] !== undefined);
    return given !== undefined && { field: given, reason };
  };
}

async function observe(setting: Setting, inputs: Props, context: Context): Promise<Props> {
  const declared = Object.keys(pick(inputs, Object.keys(setting.inputs)));
  const fresh = unremembered(setting, declared, context);
  const spelling = (inputs.repositories ?? undefined) as RepositoryRef[] | undefined;
  const live = await new Documents(setting, context).read([...declared, ...fresh], spelling);
  await remember(fresh, live, context);
  // A field that the server leaves out is off. Where its policy is declared, the drift of that says enough.
  const governed = dependants(setting, declared).filter((name) => setting.conditions?.some(isUnmet(name, live)));
  const missing = declared.filter((name) => !isSet(live[name]) && !isBlank(inputs[name]) && !governed.includes(name));
  return { ...live, ...Object.fromEntries(missing.map((name) => [name, null])) };
}

const isUnmet = (name: string, live: Props) => (condition: Condition) =>
  condition.fields.includes(name) && !holds(condition, live);

const isBlank = (value: unknown): boolean => value === false || (Array.isArray(value) && value.length === 0);

/** Puts back what `names` were, together with the `changes` that the program makes to other fields. */
async function restore(
  setting: Setting,
  names: string[],
  context: Context,
  changes: Props = {},
  declared: Props = {},
): Promise<void> {
  const documents = new Documents(setting, context);
  const live = await documents.read(Object.keys(setting.inputs));
  const earlier = await recall(setting, names, { ...live, ...changes }, context);
  const undone = pick(earlier, differing(fieldsOf(setting.inputs), earlier, live));
  await documents.write({ ...undone, ...changes }, declared, live);
  const hidden = names.filter((name) => !(name in earlier));
  owe(hidden, context);
}
