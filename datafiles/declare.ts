// From merged values to resources.
import { UNKNOWN } from "../provider/compare";
import type { Props } from "../provider/fields";
import type { Kind } from "../provider/kind";
import type { Path } from "../provider/schema";
import type { Budget } from "./budget";
import { takesEntryName } from "./forms";
import type { Layout } from "./layout";
import { LIMITS } from "./limits";
import { resourceName } from "./names";
import { optionsKey, type Place } from "./places";
import type { Problems } from "./problems";
import { emptyMap, IdOf, memberOf, membersOf, originAt, plain, textsOf, withKeys } from "./values";
import type { MapValue, Member, Origin, Value } from "./values";

export interface ResourceOptions {
  protect?: boolean;
  retainOnDelete?: boolean;
  ignoreChanges?: string[];
}

export interface DataResource {
  kind: Kind;
  /** Such as `repos/ledger/secrets/deploy_key`. The component puts its own name and a slash before it. */
  name: string;
  /** The names that it had before it, or what it stands in, was renamed. */
  aliases: string[];
  /** Without defaults. They can hold a `FromConfig` or an `IdOf`. */
  inputs: Props;
  options: ResourceOptions;
  /** What must exist before it, and is deleted after it. */
  dependsOn: DataResource[];
  place: Place;
  /** The name of its file or entry, as it is written. */
  key?: string;
  formerNames: { text: string; origin: Origin }[];
  /** The resource in whose file or entry it stands. */
  parent?: DataResource;
  /** The file of its repository or team, or the organization's, even if all its values come from presets. */
  file: string;
  /** Where it is declared. If several layers have its key, that is the last one. */
  origin: Origin;
  /** Where the value at a path of `inputs` is written, or else the nearest one around it. */
  originOf(path: Path): Origin;
}

/** What a resource takes from the map that it stands in. */
interface Surroundings {
  file: string;
  parent?: DataResource;
  adopt?: boolean;
  protect?: boolean;
}

export class Declarer {
  readonly resources: DataResource[] = [];

  constructor(
    private readonly layout: Layout,
    private readonly problems: Problems,
    private readonly budget: Budget,
  ) {}

  orgFile(values: MapValue, file: string): void {
    this.children(this.layout.inOrgFile, values, within({ file }, values));
  }

  objectFile(place: Place, stem: string, values: MapValue, file: string): DataResource {
    return this.declare(place, values, { file }, { key: stem, origin: { file, line: 1, column: 1, path: [] } });
  }

  private children(places: Place[], map: MapValue, around: Surroundings): void {
    for (const place of places) {
      const member = map.members.get(place.key);
      if (place.style === "spread") this.spread(place, map, around);
      else if (!member) continue;
      else if (place.style === "entries") {
        for (const entry of membersOf(member.value)) {
          if (entry.value.type === "map") this.declare(place, entry.value, around, entry);
        }
      } else if (member.value.type === "map") this.declare(place, member.value, around, { origin: member.origin });
    }
  }

  /** Options alone declare nothing, so that a preset can give them to repositories that have no entries. */
  private spread(place: Place, map: MapValue, around: Surroundings): void {
    const lists = (place.kind.set?.inputs ?? []).flatMap((input) => memberOf(map, input) ?? []);
    const [first] = lists;
    if (!first) return;
    const all = [...lists, ...membersOf(memberOf(map, optionsKey(place))?.value)];
    const members = new Map(all.map((member) => [member.key, member]));
    this.declare(place, { ...emptyMap(first.origin), members }, around, { origin: first.origin });
  }

  private declare(
    place: Place,
    values: MapValue,
    outer: Surroundings,
    { key, origin }: { key?: string; origin: Origin },
  ): DataResource {
    this.budget.spend("resources", 1, origin);
    const around = within(outer, values);
    const { parent, file } = outer;
    const given = withKeys(values, (name) => place.inputs.has(name));
    const { nameField } = place;
    if (nameField && key !== undefined && !memberOf(given, nameField.name)) {
      given.members.set(nameField.name, this.nameFrom(key, origin, place, nameField.name));
    }
    const implied = impliedBy(place, parent);
    const resource: DataResource = {
      kind: place.kind,
      name: resourceName(place, parent?.name, key),
      aliases: [],
      inputs: { ...implied, ...place.variant, ...(plain(given) as Props), ...(around.adopt && { adopt: true }) },
      options: optionsIn(values, around),
      dependsOn: [],
      place,
      key,
      formerNames: textsOf(memberOf(values, "formerNames")?.value),
      parent,
      file,
      origin,
      originOf(path) {
        const input = String(path[0]);
        if (parent && input in implied) {
          return parent.originOf([input === place.parentInput ? (parent.place.nameField?.name ?? "") : input]);
        }
        return memberOf(given, input) ? originAt(given, path) : origin;
      },
    };
    if (key !== undefined && key.length > LIMITS.nameLength) {
      const fix = `Use a short label, and give \`${nameField?.name ?? ""}\` below it.`;
      this.problems.stop(origin, `this name is longer than the limit of ${LIMITS.nameLength} characters. ${fix}`);
    }
    this.resources.push(resource);
    this.children(place.children, values, { ...around, parent: resource });
    return resource;
  }

  private nameFrom(key: string, origin: Origin, place: Place, input: string): Member {
    const form = this.layout.formOf(place).keys?.get(input) ?? {};
    let value: Extract<Value, { type: "leaf" }>["value"] = key;
    if (!form.text && form.number && /^\d{1,15}$/.test(key)) value = Number(key);
    else if (form.referent && takesEntryName(form)) value = new IdOf(form.referent, key, origin);
    return { key: input, origin, value: { type: "leaf", origin, value } };
  }
}

function flagIn(values: MapValue, key: string): boolean | undefined {
  const value = memberOf(values, key)?.value;
  return value?.type === "leaf" && typeof value.value === "boolean" ? value.value : undefined;
}

function within(outer: Surroundings, values: MapValue): Surroundings {
  return {
    ...outer,
    adopt: flagIn(values, "adopt") ?? outer.adopt,
    protect: flagIn(values, "protect") ?? outer.protect,
  };
}

/** Only `true` is passed on, so that a file cannot undo a protection that the program gives. */
function optionsIn(values: MapValue, { protect }: Surroundings): ResourceOptions {
  const ignoreChanges = textsOf(memberOf(values, "ignoreChanges")?.value).map(({ text }) => text);
  return {
    ...(protect && { protect }),
    ...(flagIn(values, "retainOnDelete") && { retainOnDelete: true }),
    ...(ignoreChanges.length > 0 && { ignoreChanges }),
  };
}

/** The inputs that name what a resource stands in. */
function impliedBy({ parentInput }: Place, parent: DataResource | undefined): Props {
  if (!parent || parentInput === undefined) return {};
  const name = parent.inputs[parent.place.nameField?.name ?? ""] ?? UNKNOWN;
  return { ...impliedBy(parent.place, parent.parent), [parentInput]: name };
}
