import { CharterError } from "../api/errors";
import { noSuch } from "../api/suggest";
import { printable } from "../api/text";
import type { Policy } from "../policy/policy";
import { kindsAskedFor } from "../policy/scope";
import type { Props } from "../provider/fields";
import { variantsIn } from "../provider/inventory";
import type { Kind } from "../provider/kind";
import { kinds as allKinds } from "../resources";
import { isReleased, variantName } from "../resources/released";
import { option, requireSome, type ScopeOptions } from "./options";
import { listed } from "./report/wording";
import type { Stack } from "./stacks";

/** A kind that the user has asked for. It brings in the variant that `inputs` match, or else all of a newer kind. */
export interface KindRequest {
  kind: Kind;
  inputs?: Props;
}

/** The kinds and variants that a command covers. */
export interface Selection {
  kinds: Kind[];
  covers: (kind: Kind, variant: Props) => boolean;
  /** What the option `all` would add, such as `DeployKey` or `OrgSecret/dependabot`. */
  leftOut: string[];
}

/** Parses the option `kinds`, where an entry is `Kind` or `Kind/variant`. */
export function parseKinds(names: string[]): KindRequest[] {
  return requireSome(names, "kinds").map((name) => {
    const [kindName = "", ...rest] = name.split("/");
    const kind = allKinds.find((each) => each.name.toLowerCase() === kindName.toLowerCase());
    if (!kind) {
      const known = allKinds.map((each) => each.name);
      throw new CharterError(`${option("kinds")}: ${noSuch("kind", kindName, known)}`);
    }
    if (rest.length === 0) return { kind };
    const { variants = [] } = kind;
    const inputs = variants.find((each) => variantName(each) === rest.join("/").toLowerCase());
    if (inputs) return { kind, inputs };
    const choices = [kind.name, ...variants.map((each) => labelOf(kind, each))].join(", ");
    throw new CharterError(`${option("kinds")}: there is no "${printable(name)}". The choices are: ${choices}.`);
  });
}

/** The kinds that are named, whether or not they can be listed, in the usual order. */
export function namedKinds(names: string[]): Kind[] {
  const named = parseKinds(names);
  return allKinds.filter((kind) => named.some((each) => each.kind === kind));
}

/** Whether the parsed option `kinds` includes a resource with these inputs, or this variant. */
export function isNamed(named: KindRequest[], kind: Kind, inputs: Props): boolean {
  return named.some((each) => each.kind === kind && isVariant(each.inputs ?? {}, inputs));
}

export function declaredIn(stacks: Stack[]): KindRequest[] {
  return stacks.flatMap(({ resources }) => resources.map(({ kind, state }) => ({ kind, inputs: state.inputs })));
}

export function requestedBy(policy: Policy): KindRequest[] {
  const names = kindsAskedFor(policy);
  return allKinds.filter(({ name }) => names.includes(name)).map((kind) => ({ kind }));
}

/**
 * Narrows `candidates` to what the first release covered, plus whatever the options or `requests` ask for.
 * A released kind's name keeps its meaning: it does not include variants that were added later.
 */
export function selectKinds(candidates: Kind[], options: ScopeOptions, requests: KindRequest[] = []): Selection {
  const named = options.kinds && parseKinds(options.kinds);
  const asked = [...(named ?? []), ...requests];
  const isWanted = (kind: Kind, variant: Props): boolean => !named || isNamed(named, kind, variant);
  const isAskedFor = (kind: Kind, variant: Props): boolean =>
    asked.some((each) => each.kind === kind && (each.inputs ? isVariant(variant, each.inputs) : !isReleased(kind)));
  const covers = (kind: Kind, variant: Props): boolean =>
    isWanted(kind, variant) && (options.all === true || isReleased(kind, variant) || isAskedFor(kind, variant));

  const kinds = candidates.filter((kind) => variantsIn({ covers }, kind).length > 0);
  const leftOut = candidates.flatMap((kind) => {
    const missed = variantsIn({ covers: isWanted }, kind).filter((variant) => !covers(kind, variant));
    const isWhole = missed.length === variantsIn({}, kind).length;
    return isWhole ? [kind.name] : missed.map((variant) => labelOf(kind, variant));
  });
  return { kinds, covers, leftOut };
}

/** Says in one line what a command skipped to keep the scope of the first release. */
export function announceLeftOut(announce: (line: string) => void, kinds: string[], rules: string[] = []): void {
  const parts = [listed(kinds), rules.length > 0 && `the ${rules.length === 1 ? "rule" : "rules"} ${listed(rules)}`];
  const text = parts.filter(Boolean).join("; ");
  if (text) announce(`Not in the default scope: ${text}. Add ${option("all")} to cover everything.`);
}

function isVariant(variant: Props, inputs: Props): boolean {
  return Object.entries(variant).every(([name, value]) => inputs[name] === value);
}

function labelOf(kind: Kind, variant: Props): string {
  return `${kind.name}/${variantName(variant)}`;
}
