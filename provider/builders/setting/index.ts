import { z } from "zod";
import { differing } from "../../compare";
import type { Context } from "../../context";
import { field, type Props, type RepositoryRef } from "../../fields";
import { fieldsOf, kindOver, type Constraint, type InputsOf, type Kind, type Observed } from "../../kind";
import { uncheckedIn } from "../../selection";
import {
  dependants,
  holds,
  isBlank,
  isSet,
  pick,
  requireApplicable,
  type Condition,
  type Scope,
  type Setting,
  type SettingDefinition,
} from "./definition";
import { Documents, HIDDEN } from "./documents";
import { inheritedFields } from "./inheritance";
import { before, forget, owe, owed, recall, remember, unremembered } from "./memory";
import { Writer } from "./write";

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
  const setting = { ...definition, scope } as Setting;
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
      constraints: [...(setting.conditions ?? []).map(constraintOf), ...(setting.constraints ?? [])],
      outputs: setting.facts,
      effects: setting.effects,
      access: () => ({
        permissions: [setting.permission ?? permission],
        ...(scope === "repository" && setting.readPermission && { readPermissions: [setting.readPermission] }),
        scope: setting.classicScope ?? classic,
        ...(setting.planIfPrivate && { planIfPrivate: setting.planIfPrivate }),
        edition: setting.edition,
      }),

      async find(inputs, context) {
        requireApplicable(setting, context);
        const documents = new Documents(setting, context);
        const values = await observe(setting, documents, inputs, context);
        const facts = await documents.facts();
        for (const name in setting.facts) context.outputs[name] = facts?.[name];
        return { values, ...(facts && { facts }), ...uncheckedAmong(Object.keys(pick(inputs, names)), documents) };
      },
      async list(context, _variant, detailed) {
        requireApplicable(setting, context);
        const documents = new Documents(setting, context);
        const listed = names.filter((name) => !setting.personal?.includes(name));
        const all = Object.entries(await documents.read(listed));
        const values = Object.fromEntries(all.filter(([name]) => listed.includes(name)));
        const facts = await documents.facts();
        const above = detailed ? await documents.inherited() : undefined;
        return [
          {
            values,
            ...(facts && { facts }),
            inherited: above && inheritedFields(setting, values, above),
            ...uncheckedAmong(listed, documents),
          },
        ];
      },
      create: () => Promise.reject(new Error("a setting always exists, and cannot be created")),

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
          await new Writer(setting, context).write(changes, declared, live.values);
        }
        const needed = [...dependants(setting, Object.keys(declared)), ...owed(context)];
        const released = dropped.filter((name) => !needed.includes(name));
        forget(released, context);
      },
      audit: {
        facts: setting.facts,
        restoredValues: (inputs, memo) => (inputs.onDelete === "restore" ? before({ memo }) : undefined),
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

function uncheckedAmong(names: string[], { hidden, selection }: Documents): Pick<Observed, "unchecked"> {
  const unchecked = {
    ...Object.fromEntries(names.filter((name) => hidden.has(name)).map((name) => [name, HIDDEN])),
    ...(names.includes("repositories") && uncheckedIn(selection).unchecked),
  };
  return Object.keys(unchecked).length > 0 ? { unchecked } : {};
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

async function observe(setting: Setting, documents: Documents, inputs: Props, context: Context): Promise<Props> {
  const declared = Object.keys(pick(inputs, Object.keys(setting.inputs)));
  const fresh = unremembered(setting, declared, context);
  const declaredRefs = (inputs.repositories ?? undefined) as RepositoryRef[] | undefined;
  const live = await documents.read([...declared, ...fresh], declaredRefs);
  await remember(
    fresh.filter((name) => !documents.hidden.has(name)),
    live,
    context,
  );
  // A field that the server leaves out is off. If its policy is declared, only the policy is reported as drift.
  const governed = dependants(setting, declared).filter((name) => setting.conditions?.some(isUnmet(name, live)));
  const missing = declared.filter(
    (name) => !isSet(live[name]) && !isBlank(inputs[name]) && !governed.includes(name) && !documents.hidden.has(name),
  );
  return { ...live, ...Object.fromEntries(missing.map((name) => [name, null])) };
}

const isUnmet = (name: string, live: Props) => (condition: Condition) =>
  condition.fields.includes(name) && !holds(condition, live);

/** Restores the original values of `names`, together with the program's `changes` to other fields. */
async function restore(
  setting: Setting,
  names: string[],
  context: Context,
  changes: Props = {},
  declared: Props = {},
): Promise<void> {
  const live = await new Documents(setting, context).read(Object.keys(setting.inputs));
  const earlier = await recall(setting, names, { ...live, ...changes }, context);
  const undone = pick(earlier, differing(fieldsOf(setting.inputs), earlier, live));
  await new Writer(setting, context).write({ ...undone, ...changes }, declared, live);
  const hidden = names.filter((name) => !(name in earlier));
  owe(hidden, context);
}
