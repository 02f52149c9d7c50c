import { z } from "zod";
import { byName, setKind, type LiveEntry } from "../../provider/builders/set";
import { hasUnknown, isRecord } from "../../provider/compare";
import type { Context } from "../../provider/context";
import type { Effect, Transition } from "../../provider/effects";
import { field } from "../../provider/fields";
import { describeFailure } from "../../provider/inputs";
import { MissingReferenceError } from "../../provider/referent";
import {
  defaultOf,
  isSameValue,
  properties,
  propertyName,
  propertyValue,
  readDefinitions,
  toApi,
  type Definitions,
  type Value,
} from "./definitions";
import { definitionsAfter } from "./org-property";
import { rulesetEffects, valueMap } from "./ruleset-effects";
import { badValues } from "./validation";
import { valuesOfRepository } from "./values";

const layout = byName<Value>();

/** The names in a program's input, by their lower case. */
function namesIn(input: unknown): Map<string, string> {
  return new Map(layout.read(input).map(({ name }) => [String(name).toLowerCase(), String(name)]));
}

/** A read after a write renews only the repository's values. */
function sharedDefinitions(context: Context): Promise<Definitions> {
  const reader = context.sibling();
  if (context.look === "fresh") reader.prepareToWrite("listed");
  return readDefinitions(reader);
}

/**
 * The server shows a default like a value of the repository's own. It counts as own only once we have written it, so
 * that a listed value stays when the default changes.
 */
async function list(context: Context, inputs: { properties?: unknown }): Promise<LiveEntry<Value>[]> {
  const [known, values] = await Promise.all([sharedDefinitions(context), valuesOfRepository(context)]);
  const listed = namesIn(inputs.properties);
  const written = context.wrote ? listed : namesIn(context.asDeclared?.properties);
  return Object.entries(values).map(([name, value]) => {
    const key = name.toLowerCase();
    const inherited = !written.has(key) && isSameValue(value, defaultOf(known.get(key)));
    return { input: "properties", name: listed.get(key) ?? name, value, inherited };
  });
}

async function effects({ edits }: Transition<unknown>, context: Context): Promise<Effect[]> {
  const { repository } = context.where;
  // A repository that does not exist yet has no rulesets to gain or lose.
  if (!repository || edits.length === 0) return [];
  const [known, values] = await Promise.all([readDefinitions(context), valuesOfRepository(context)]);
  const [before, after] = [valueMap(values), valueMap(values)];
  for (const edit of edits) {
    const key = String((edit.after ?? edit.before)?.name).toLowerCase();
    if (!hasUnknown(edit.after?.value))
      after.set(key, (edit.after?.value as Value | undefined) ?? defaultOf(known.get(key)));
  }
  return rulesetEffects([{ repository, before, after }], context);
}

export const repoProperties = setKind({
  name: "RepoProperties",
  description:
    "The values of a repository's custom properties.\n\nAll changes go in one request. A required property whose value is " +
    "removed falls back to its default, and a value that equals the default is not exported. " +
    "`charter plan` says which of the organization's active rulesets start or stop applying. It reads them as they are before the run, which takes the permission of `OrgRuleset`.",
  scope: "repository",
  inputs: {
    properties: field(
      z.record(propertyName, propertyValue),
      'The values by name: `{ tier: "gold", pci: true, regions: ["eu", "us"] }`.',
      { keysReferTo: properties },
    ),
  },
  access: () => ({
    permissions: ["repository_custom_properties"],
    readPermissions: ["metadata", "organization_custom_properties"],
    scope: "repo",
  }),
  entries: { properties: layout },
  caseless: true,
  effects,
  async vet({ properties: declared }, outlook, context) {
    const known = definitionsAfter(await readDefinitions(context), outlook);
    const given = Object.entries(isRecord(declared) ? declared : {});
    return known && badValues("properties", Object.fromEntries(given.filter(([, value]) => !hasUnknown(value))), known);
  },

  list,
  async write({ put, remove }, context) {
    const known = await readDefinitions(context);
    const failure = badValues("properties", Object.fromEntries(put.map(({ name, value }) => [name, value])), known);
    if (failure) throw new MissingReferenceError(describeFailure(failure));
    const entryOf = (name: string | number, value?: Value): object => {
      const definition = known.get(String(name).toLowerCase());
      return {
        property_name: definition?.property_name ?? name,
        value: value === undefined ? null : toApi(value, definition?.value_type),
      };
    };
    await context.api.patch(`${context.repository.path}/properties/values`, {
      properties: [...put.map(({ name, value }) => entryOf(name, value)), ...remove.map(({ name }) => entryOf(name))],
    });
  },
});
