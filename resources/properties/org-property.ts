import { z } from "zod";
import { CharterError } from "../../api/errors";
import { path } from "../../api/path";
import { parseReply } from "../../api/reply";
import { hasUnknown } from "../../provider/compare";
import type { Context } from "../../provider/context";
import type { Effect, Transition } from "../../provider/effects";
import { field } from "../../provider/fields";
import { defineKind, type Constraint, type InputsOf, type Observed, type Outlook } from "../../provider/kind";
import { notApplicable } from "../../provider/refusal";
import { blindSpot } from "../../provider/sight";
import {
  defaultOf,
  definitionReply,
  definitions,
  isSameValue,
  propertyName,
  propertyValue,
  textsOf,
  toApi,
  type Definition,
  type Definitions,
  type Value,
} from "./definitions";
import { rulesetEffects, valueMap } from "./ruleset-effects";
import { badValue, someOf } from "./validation";
import { forgetValues, listValues, sharedValues, valueIn } from "./values";

const inputs = {
  name: field(propertyName, "The name. GitHub cannot rename a property, so a new name makes a new one.", {
    identity: "fixed",
    caseless: true,
  }),
  valueType: field(
    z.enum(["string", "single_select", "multi_select", "true_false", "url"]),
    "The type of its values, which cannot change.",
  ),
  description: field(z.string().optional(), "What the property is for."),
  allowedValues: field(
    z
      .array(z.string().min(1))
      .min(1)
      .max(200)
      .refine((values) => new Set(values).size === values.length, "must list each value once")
      .optional(),
    "The choices of a `single_select` or `multi_select`, in the order in which they are offered.",
  ),
  required: field(z.boolean().optional(), "Every repository has a value: its own, or else `defaultValue`."),
  defaultValue: field(propertyValue.optional(), "The value of repositories that have none. Needs `required: true`."),
  requireExplicitValues: field(
    z.boolean().optional(),
    "A new repository must be given a value, in the `customProperties` of `Repository`. Needs `required: true`.",
  ),
  valuesEditableBy: field(
    z.enum(["org_actors", "org_and_repo_actors"]).optional(),
    "With `org_and_repo_actors`, a repository's administrators can set its value, and so choose the rulesets that go by it.",
  ),
  deleteValues: field(
    z.boolean().optional(),
    "Allows deleting the property, or one of its choices, while repositories have such a value.",
    { local: true },
  ),
};
type Inputs = InputsOf<typeof inputs>;

const constraints: Constraint<Inputs>[] = [
  ({ valueType, allowedValues }) =>
    valueType.endsWith("_select") !== (allowedValues !== undefined) && {
      field: "allowedValues",
      reason: "must be given for a single_select or multi_select, and for no other valueType",
    },
  ({ required, defaultValue, requireExplicitValues }) =>
    required === true &&
    defaultValue === undefined &&
    !requireExplicitValues && { field: "required", reason: "needs a defaultValue" },
  ({ required, defaultValue }) =>
    defaultValue !== undefined && !required && { field: "defaultValue", reason: "needs required: true" },
  ({ required, requireExplicitValues }) =>
    requireExplicitValues === true && !required && { field: "requireExplicitValues", reason: "needs required: true" },
  ({ defaultValue, valueType, allowedValues }) =>
    defaultValue !== undefined &&
    badValue("defaultValue", defaultValue, { value_type: valueType, allowed_values: allowedValues }),
];

const READ_ONLY = ["property_name", "url", "source_type"];

const pathOf = (context: Context, name: string): string => definitions(context).spec.path + path`/${name}`;

function observe(facts: Definition): Observed<Inputs, Definition> {
  const values = {
    name: facts.property_name,
    valueType: facts.value_type as Inputs["valueType"],
    description: facts.description ?? "",
    allowedValues: facts.allowed_values?.length ? facts.allowed_values : null,
    required: facts.required ?? false,
    defaultValue: defaultOf(facts) ?? null,
    requireExplicitValues: facts.require_explicit_values ?? false,
    valuesEditableBy: (facts.values_editable_by ?? "org_actors") as Inputs["valuesEditableBy"],
  };
  return { values, facts, builtIn: facts.source_type === "enterprise" };
}

/** The whole definition after a write, which resets every field that it leaves out. */
function definitionOf(declared: Inputs, live?: Definition): Definition {
  const { name, valueType, required = live?.required ?? false, defaultValue } = declared;
  const wasExplicit = live?.require_explicit_values === true;
  const isExplicit = required && (declared.requireExplicitValues ?? wasExplicit);
  const fallback = defaultValue === undefined ? live?.default_value : toApi(defaultValue, valueType);
  return {
    ...live,
    property_name: live?.property_name ?? name,
    value_type: valueType,
    required,
    default_value: required ? fallback : null,
    description: declared.description ?? live?.description,
    allowed_values: declared.allowedValues,
    values_editable_by: declared.valuesEditableBy ?? live?.values_editable_by,
    // Older servers lack this field.
    require_explicit_values: isExplicit || wasExplicit ? isExplicit : undefined,
  };
}

async function put(definition: Definition, context: Context): Promise<void> {
  const body = Object.fromEntries(Object.entries(definition).filter(([key]) => !READ_ONLY.includes(key)));
  const written = parseReply(await context.api.put(pathOf(context, definition.property_name), body), definitionReply);
  await definitions(context).record(written);
  forgetValues(context);
  context.confirm(observe(written).values);
}

/** Fails if a repository would lose a value of its own. The values are read anew, as this run may have changed them. */
async function requireUnused(
  live: Definition,
  isLost: (text: string) => boolean,
  what: string,
  context: Context,
): Promise<void> {
  const advice = "or deploy it with `deleteValues: true`. Nothing was changed.";
  const holders = [...(await listValues(context.api, context.org)).values()].filter(({ properties }) => {
    const value = valueIn(properties, live.property_name);
    return !isSameValue(value, defaultOf(live)) && textsOf(value).some(isLost);
  });
  if (holders.length > 0) {
    const names = someOf(holders.map(({ repository_name }) => repository_name).sort());
    throw new CharterError(`${what} would erase the value of ${names}. Change those in an earlier run, ${advice}`);
  }
  const hidden = await blindSpot(context);
  if (hidden) throw new CharterError(`${what} may erase values that cannot be seen. ${hidden} Use another, ${advice}`);
}

async function update(declared: Inputs, live: Definition, context: Context): Promise<void> {
  if (live.source_type === "enterprise")
    throw notApplicable("The enterprise defines this property, so only it can change it.");
  const next = definitionOf(declared, live);
  const kept = defaultOf(next);
  const failure = kept !== undefined && badValue("defaultValue", kept, next);
  if (failure) throw new CharterError(`defaultValue: the one that it has now ${failure.reason}. Declare another.`);
  const allowed = new Set(next.allowed_values);
  const isLost = (text: string): boolean => !allowed.has(text);
  if (live.allowed_values?.some(isLost) && !declared.deleteValues)
    await requireUnused(live, isLost, "allowedValues: removing a choice", context);
  await put(next, context);
}

/** The server does not tell a default from an equal value of the repository's own, so both are taken to follow it. */
function valueAfter(
  value: Value | undefined,
  live: Definition | undefined,
  next: Definition | undefined,
): Value | undefined {
  if (!next) return undefined;
  const own = isSameValue(value, defaultOf(live)) ? [] : textsOf(value);
  const kept = own.filter((text) => next.allowed_values?.includes(text) ?? true);
  return kept.length > 0 ? kept : defaultOf(next);
}

async function effects({ inputs: declared, isDelete }: Transition<Inputs>, context: Context): Promise<Effect[]> {
  const { name, valueType } = declared;
  if (name === undefined || valueType === undefined) return [];
  const live = await definitions(context).find(name.toLowerCase());
  const next = isDelete ? undefined : definitionOf({ ...declared, name, valueType }, live);
  const isHarmless =
    isSameValue(defaultOf(live), defaultOf(next)) && (!live || isSameValue(live.allowed_values, next?.allowed_values));
  if (next && isHarmless) return [];
  const [all, values] = await Promise.all([context.repositories.all(), sharedValues(context)]);
  const changes = all.flatMap((repository) => {
    const before = valueMap(values.get(repository.id)?.properties ?? {});
    const old = before.get(name.toLowerCase());
    const value = valueAfter(old, live, next);
    return isSameValue(old, value) ? [] : { repository, before, after: new Map(before).set(name.toLowerCase(), value) };
  });
  return rulesetEffects(changes, context);
}

export const orgProperty = defineKind<typeof inputs, Definition>({
  name: "OrgProperty",
  description:
    "A custom property of the organization's repositories.\n\nA setting that is left out keeps its value. A delete would erase " +
    "the value of every repository, so it fails while one has a value of its own, unless `deleteValues` is set. " +
    "`charter plan` says which rulesets start or stop applying through a new default. GitHub does not tell the " +
    "default from an equal value of a repository's own, so a plan counts those repositories too. " +
    "A property of the enterprise can be adopted, and is never changed or deleted.\n\n" +
    "To write, an App or a fine-grained token needs this permission at the level `admin`.",
  scope: "org",
  inputs,
  constraints,
  keepsOmitted: "all",
  neverPruned: "rulesets can go by its values",
  access: () => ({ permissions: ["organization_custom_properties"], scope: "admin:org" }),
  guard: {
    fields: ["valueType"],
    refuse: ({ valueType }, { live }) =>
      valueType !== live.values.valueType && {
        field: "valueType",
        reason: `it is ${live.values.valueType ?? "another"}, and GitHub cannot change that. Declare a property of another name.`,
      },
  },
  effects,

  async find({ name }, context) {
    const found = await definitions(context).find(name.toLowerCase());
    return found && observe(found);
  },
  list: async (context) =>
    (await definitions(context).all()).map((each) => ({
      ...observe(each),
      inherited: each.description ? [] : ["description"],
    })),
  create: (declared, context) => put(definitionOf(declared), context),
  update: (declared, { live }, context) => update(declared, live.facts as Definition, context),
  async remove({ deleteValues }, { facts }, context) {
    const live = facts as Definition;
    if (!deleteValues) await requireUnused(live, () => true, "a delete", context);
    await context.api.delete(pathOf(context, live.property_name));
    await definitions(context).forget(live.property_name.toLowerCase());
    forgetValues(context);
  },
});

/** The definitions once the earlier steps of a plan are done. Nothing if only the run can tell. */
export function definitionsAfter(live: Definitions, outlook: Outlook): Definitions | undefined {
  const planned = outlook.earlier(orgProperty);
  if (hasUnknown(planned)) return undefined;
  const after = new Map(live);
  for (const declared of planned as Inputs[]) {
    const key = declared.name.toLowerCase();
    after.set(key, definitionOf(declared, live.get(key)));
  }
  return after;
}
