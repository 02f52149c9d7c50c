import { hasUnknown } from "../provider/compare";
import type { Props } from "../provider/fields";
import { NOT_YET } from "../provider/view";
import type { Deferred } from "./deferred";
import type { Target } from "./objects";
import type { RuleContext } from "./rule";

class ValueUnavailable extends Error {}

/** One call of a rule's code. It notes what that reads, and what it asks for and cannot have. */
export class Reading {
  /** What must be loaded before the call can be made again. */
  readonly pending = new Set<Deferred>();
  /** The fields of the checked object that were read. */
  readonly read = new Set<string>();
  /** The values of those that had to be looked up. */
  readonly lookedUp: Props = {};
  /** Texts that the rule's message must not repeat. */
  readonly secrets: string[] = [];
  /** Why something that it asked for does not exist here. */
  unavailable?: string;
  /** It asked for a field that the object is not checked for. */
  isWithheld = false;
  private readonly unknown = new Map<Target, Set<string>>();
  private readonly omitted = new Set<string>();
  private readonly failures = new Set<string>();
  private lastAbsent = "a value";

  constructor(private readonly subject: Target) {}

  /** Why the call's result cannot be trusted, if it cannot. */
  get doubt(): string | undefined {
    const unknown = [...this.unknown].map(
      ([target, names]) => target.whyUnknown?.([...names]) ?? `${[...names].join(", ")} ${NOT_YET}`,
    );
    const reasons = [...new Set([...unknown, ...this.failures])];
    if (reasons.length > 0) return reasons.join(" ");
    if (this.omitted.size > 0) return `The server does not tell ${[...this.omitted].join(", ")}.`;
    return this.pending.size > 0 ? "What it needs was not read." : undefined;
  }

  /** Reading a value that is unknown throws, and is noted even if the rule catches the error. */
  objectOf(target: Target): never {
    const { kind, org, repository, builtIn, fields, secrets = [] } = target;
    this.secrets.push(...secrets);
    const get = (values: Props, name: string): unknown => {
      if (target === this.subject) this.read.add(name);
      const lookup = values[name] === undefined ? target.lookups?.get(name) : undefined;
      if (lookup && target.withheld?.includes(name)) {
        this.isWithheld = true;
        throw new ValueUnavailable();
      }
      if (lookup) values[name] = structuredClone(this.valueOf(lookup));
      if (lookup && target === this.subject) this.lookedUp[name] = this.valueOf(lookup);
      if (values[name] === undefined) this.lastAbsent = name;
      if (!hasUnknown(values[name]) && (name in values || !target.partial)) return values[name];
      this.unknown.set(target, (this.unknown.get(target) ?? new Set<string>()).add(name));
      throw new ValueUnavailable();
    };
    return new Proxy<Props>({ ...structuredClone(fields), kind, org, repository, builtIn }, { get }) as never;
  }

  readonly known: RuleContext["known"] = (value) => {
    if (value !== undefined) return value;
    this.omitted.add(this.lastAbsent);
    throw new ValueUnavailable();
  };

  readonly related: RuleContext["related"] = (kind, repository = this.subject.repository) => {
    const objects = this.subject.relations?.objects(kind, repository);
    // The call goes on, so that a loop asks for all its listings at once.
    if (objects && !objects.result) this.pending.add(objects);
    return objects && !objects.result ? [] : this.valueOf(objects).map((each) => this.objectOf(each));
  };

  readonly repositoryNamed: RuleContext["repositoryNamed"] = (name) => {
    const found = this.valueOf(this.subject.relations?.repositories).get(String(name).toLowerCase());
    if (found) return this.objectOf(found);
    this.failures.add("A repository that the rule asks for does not exist, or the credential cannot see it.");
    throw new ValueUnavailable();
  };

  private valueOf<Value>(deferred: Deferred<Value> | undefined): Value {
    const result = deferred ? deferred.result : { unknown: `Its organization ${NOT_YET}` };
    if (result && "value" in result) return result.value;
    if (result && "unknown" in result) this.failures.add(result.unknown);
    else if (result) this.unavailable = result.unavailable;
    else if (deferred) this.pending.add(deferred);
    throw new ValueUnavailable();
  }
}
