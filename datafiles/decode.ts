// From the syntax of one file to typed values. Whether a whole resource is valid is told later, after the merge.
import { UNKNOWN } from "../provider/compare";
import { hintFor } from "../provider/input-issues";
import type { Budget } from "./budget";
import { configKeyProblem } from "./config-keys";
import type { Folder } from "./folder";
import { takesEntryName, takesId, takesMap, type Form } from "./forms";
import { LIMITS } from "./limits";
import { shown, type Problems } from "./problems";
import { expectation, NULL, readScalar } from "./scalars";
import type { Pair, Syntax } from "./syntax";
import { emptyMap, FromConfig, IdOf, type MapValue, type Origin, type Value } from "./values";

type Scalar = Extract<Syntax, { type: "scalar" }>;

const FROM_CONFIG = "fromConfig";
const LITERAL_SECRET =
  "a secret cannot be written in a file. Run `pulumi config set --secret KEY`, and write { fromConfig: KEY }. " +
  "If the value was committed, replace it.";
/** Pulumi takes a map with such a key for one of its own types, such as an asset, which names a file or a URL to read. */
const RESERVED_KEY = /^(4dabf18193072939515e22adb298388d$|__pulumi|__proto__$)/;

export class Decoder {
  constructor(
    private readonly folder: Folder,
    private readonly problems: Problems,
    private readonly budget: Budget,
  ) {}

  /** A file that is not a map counts as an empty one, once that is reported. */
  file(syntax: Syntax, form: Form, { ofPresets = false } = {}): MapValue {
    const origin = { ...syntax.at, path: [] };
    const value =
      syntax.type === "map"
        ? this.map(syntax.pairs, form, origin, ofPresets)
        : this.value(syntax, form, origin, { canBeNull: false });
    return value.type === "map" ? value : emptyMap(origin);
  }

  private value(syntax: Syntax, form: Form, near: Origin, { canBeNull = true } = {}): Value {
    const origin = { ...near, ...syntax.at, ...(syntax.isAlias && { isAlias: true }) };
    this.budget.spend("values", 1, origin);
    if (syntax.type === "broken") return { type: "leaf", origin, value: UNKNOWN };
    if (origin.path.length > LIMITS.depth) {
      return this.refuse(origin, `is nested deeper than the limit of ${LIMITS.depth} levels.`);
    }
    if (syntax.type === "scalar") {
      const isNull = canBeNull && !syntax.isQuoted && NULL.test(syntax.text);
      return isNull ? { type: "leaf", origin, value: null } : this.scalar(syntax, form, origin);
    }
    if (syntax.type === "map") return this.special(syntax.pairs, form, origin) ?? this.map(syntax.pairs, form, origin);
    const { list } = form;
    if (!list) return this.refuse(origin, form.secret ? LITERAL_SECRET : expectation(form));
    const items = syntax.items.map((item, index) =>
      this.value(item, list, { ...origin, path: [...origin.path, index] }, { canBeNull: false }),
    );
    return { type: "list", origin, items };
  }

  private scalar(syntax: Scalar, form: Form, origin: Origin): Value {
    const { text, isQuoted } = syntax;
    this.budget.spend("characters", text.length, origin);
    if (text === "" && !isQuoted) {
      if (takesMap(form) && !form.text) return emptyMap(origin);
      const empty = form.list ? "[] for an empty list" : '"" for an empty text';
      const fixes = [(form.list ?? form.text) ? empty : "one", "or null to leave it unmanaged"].join(", ");
      return this.refuse(origin, `has no value. Write ${fixes}. A \`#\` starts a comment, unless it is in quotes.`);
    }
    const main = form.keys?.get(form.shorthand ?? "");
    if (main) return this.withMain(emptyMap(origin), form, this.scalar(syntax, main, origin));
    if (form.secret) return this.refuse(origin, LITERAL_SECRET);
    if (text.includes(UNKNOWN)) return this.refuse(origin, "is what Pulumi uses for an unknown value. Change it.");
    if (form.localFile) {
      const asset = this.folder.asset(text);
      return "path" in asset ? { type: "leaf", origin, value: asset.path } : this.refuse(origin, asset.problem);
    }
    const named = form.referent && takesEntryName(form) ? new IdOf(form.referent, text, origin) : undefined;
    const value = readScalar(form, text, isQuoted) ?? named;
    return value === undefined ? this.refuse(origin, expectation(form, text)) : { type: "leaf", origin, value };
  }

  /** A map that stands for a scalar: `{ fromConfig: key }` or `{ id: 7 }`. */
  private special(pairs: Pair[], form: Form, origin: Origin): Value | undefined {
    const config = pairs.find(({ key }) => key === FROM_CONFIG);
    const main = form.keys?.get(form.shorthand ?? "");
    if (config && main) {
      const others = pairs.filter((pair) => pair !== config);
      return this.withMain(this.map(others, form, origin), form, this.fromConfig(config, main, origin));
    }
    const [only] = pairs.length === 1 ? pairs : [];
    if (only && only === config && !form.rest) return this.fromConfig(only, form, origin);
    if (only?.key === "id" && takesId(form))
      return this.value(only.value, { number: true }, origin, { canBeNull: false });
    if (takesMap(form)) return undefined;
    return this.refuse(origin, form.secret ? LITERAL_SECRET : expectation(form));
  }

  private fromConfig({ value }: Pair, form: Form, origin: Origin): Value {
    const key = value.type === "scalar" ? value.text : "";
    const problem = configKeyProblem(key, form);
    return problem ? this.refuse(origin, problem) : { type: "leaf", origin, value: new FromConfig(key, origin) };
  }

  private withMain(map: MapValue, { shorthand: key = "" }: Form, value: Value): MapValue {
    const other = map.members.get(key);
    if (other) this.refuse(other.origin, `cannot be given together with ${FROM_CONFIG}. Remove one.`);
    map.members.set(key, { key, origin: value.origin, value });
    return map;
  }

  private map(pairs: Pair[], form: Form, outer: Origin, ofPresets = false): MapValue {
    const map = emptyMap(outer);
    for (const { key, at, value, isAlias } of pairs) {
      const origin: Origin = { ...outer, ...at, path: [...outer.path, key] };
      if (isAlias) origin.isAlias = true;
      if (ofPresets) origin.preset = key;
      this.budget.spend("characters", key.length, origin);
      const inner = form.keys?.get(key) ?? form.rest;
      const id = form.caseless ? key.toLowerCase() : key;
      const twin = map.members.get(id);
      if (!inner) this.refuse(origin, form.refused?.get(key) ?? unknownKey(key, form));
      else if (RESERVED_KEY.test(key) || key.includes(UNKNOWN)) this.refuse(origin, "is reserved. Use another name.");
      else if (twin) this.refuse(origin, `differs only in case from line ${twin.origin.line}. Remove one of the two.`);
      else map.members.set(id, { key, origin, value: this.value(value, inner, origin) });
    }
    return map;
  }

  private refuse(origin: Origin, reason: string): Value {
    this.problems.add(origin, reason);
    return { type: "leaf", origin, value: UNKNOWN };
  }
}

function unknownKey(key: string, { keys, shorthand }: Form): string {
  const known = [...(keys?.keys() ?? []), ...(shorthand ? [FROM_CONFIG] : [])];
  const bare = (name: string): string => name.replace(/[_-]/g, "").toLowerCase();
  const respelled = known.find((name) => bare(name) === bare(key));
  return `is not a known key. ${respelled ? `Did you mean "${respelled}"?` : hintFor(shown(key), known, "keys")}`;
}
