// The form of each file, put together from the places of the kinds.
import type { Kind } from "../provider/kind";
import { repositories } from "../provider/referent";
import { treeOf } from "../provider/schema";
import { repositorySelector } from "../resources/data-layout";
import { formOf, type Form } from "./forms";
import { foreignInputs, optionsKey, placesOf, type Place } from "./places";

type Key = [name: string, form: Form];

const TEXT: Form = { text: true };
const ADOPT: Key = ["adopt", { boolean: true, description: "Take over what exists already, here and in all below." }];
const PROTECT: Key = ["protect", { boolean: true, description: "Refuse to delete this, and all below it." }];
const RESOURCE_OPTIONS: Key[] = [
  ADOPT,
  PROTECT,
  ["retainOnDelete", { boolean: true, description: "Leave it on the server when it leaves the files." }],
  ["ignoreChanges", { list: TEXT, description: "The inputs, or paths inside them, that others may change." }],
];
const FORMER_NAMES: Key = ["formerNames", { list: TEXT, description: "Its earlier names, so that it is renamed." }];
const EXTENDS: Key = ["extends", { text: true, list: TEXT, description: "The presets to start from, in order." }];
const VERSION: Key = ["version", { number: true, description: "The format of the folder's files." }];
const APPLIES_TO: Key = [
  "appliesTo",
  { ...formOf([treeOf(repositorySelector)]), description: "The repositories that get this preset without naming it." },
];

const FOREIGN = "data files manage one organization on one server, which the program chooses. Remove this key.";

export class Layout {
  readonly places: Place[];
  /** The places in the organization's file. */
  readonly inOrgFile: Place[];
  readonly folders: Place[];
  /** The folder whose files can have presets. */
  readonly withPresets: Place | undefined;
  readonly orgForm: Form;
  readonly presetsForm: Form;
  private readonly forms = new Map<Place, Form>();

  constructor(kinds: readonly Kind[]) {
    this.places = placesOf(kinds);
    this.folders = this.places.filter(({ style }) => style === "files");
    this.inOrgFile = this.places.filter(({ style, parent }) => style !== "files" && !parent);
    this.withPresets = this.folders.find(({ referent }) => referent === repositories);
    const inOrgFile = this.inOrgFile.flatMap((place) => this.keysFor(place));
    const refused = new Map(["connection", "org"].map((key) => [key, FOREIGN]));
    this.orgForm = { keys: distinct("the organization's file", [VERSION, ADOPT, PROTECT, ...inOrgFile]), refused };
    this.presetsForm = { rest: this.withPresets ? this.presetForm(this.withPresets) : {}, namesEntries: true };
  }

  /** The form of one object's file, entry or map. */
  formOf(place: Place): Form {
    const form = this.forms.get(place) ?? this.objectForm(place);
    this.forms.set(place, form);
    return form;
  }

  private objectForm(place: Place): Form {
    const { kind, nameField, children, shorthand } = place;
    const inputs = [...place.inputs.values()]
      .filter(({ name }) => name !== ADOPT[0])
      .map((field): Key => {
        const form = formOf([treeOf(field.schema)]);
        if (kind.set?.caseless && kind.set.inputs.includes(field.name)) form.caseless = true;
        // Other resources repeat this name, so it cannot be kept secret.
        return [field.name, field === nameField && children.length > 0 ? { ...form, config: undefined } : form];
      });
    const keys = [
      ...(place === this.withPresets ? [EXTENDS] : []),
      ...(nameField ? [FORMER_NAMES] : []),
      ...inputs,
      ...children.flatMap((child) => this.keysFor(child)),
      ...RESOURCE_OPTIONS,
    ];
    const refused = kind.fields.map(({ name, derived }): [string, string] => {
      if (foreignInputs(kind).includes(name)) return [name, FOREIGN];
      return [name, `${derived ? "is filled in for you" : "follows from where this entry stands"}. Remove this key.`];
    });
    return { description: summaryOf(kind), keys: distinct(kind.name, keys), refused: new Map(refused), shorthand };
  }

  private keysFor(place: Place): Key[] {
    const form = this.formOf(place);
    const { description } = form;
    if (place.style === "single") return [[place.key, form]];
    if (place.style !== "spread") {
      return [[place.key, { description, rest: form, caseless: place.nameField?.caseless, namesEntries: true }]];
    }
    const all = [...(form.keys ?? [])];
    const holdsEntries = ([name]: Key): boolean => place.kind.set?.inputs.includes(name) ?? false;
    const keys = new Map(all.filter((key) => !holdsEntries(key)));
    return [...all.filter(holdsEntries), [optionsKey(place), { ...form, keys, refused: undefined }]];
  }

  private presetForm(place: Place): Form {
    const form = this.formOf(place);
    const personal = [FORMER_NAMES[0], place.nameField?.name ?? ""];
    const refused = personal.map((key) => [key, "belongs to one repository. Move it to that one's file."] as const);
    return {
      description: "Values that repositories have in common.",
      keys: distinct("a preset", [APPLIES_TO, ...[...(form.keys ?? [])].filter(([key]) => !personal.includes(key))]),
      refused: new Map([...(form.refused ?? []), ...refused]),
    };
  }
}

function summaryOf({ description }: Kind): string | undefined {
  return description.split("\n")[0];
}

function distinct(where: string, keys: Key[]): Map<string, Form> {
  const forms = new Map<string, Form>();
  for (const [name, form] of keys) {
    if (forms.has(name)) throw new Error(`"${name}" has two meanings in the data of ${where}. Give a kind a dataKey.`);
    forms.set(name, form);
  }
  return forms;
}

const layouts = new WeakMap<readonly Kind[], Layout>();

export function layoutOf(kinds: readonly Kind[]): Layout {
  const layout = layouts.get(kinds) ?? new Layout(kinds);
  layouts.set(kinds, layout);
  return layout;
}
