import type { Output } from "@pulumi/pulumi";
import type { AuditSource } from "../provider/audit";
import { credentialSign, holdsCredential } from "../provider/credential-like";
import type { Props } from "../provider/fields";
import type { Kind } from "../provider/kind";
import { isRepository } from "../provider/referent";
import type { auditSources } from "../resources/audit-sources";
import type * as sdk from "../sdk/resources";
import type { KindFacts, SecretInputs } from "../sdk/rule-objects";
import type { Outcome } from "./check";
import type { Deferred } from "./deferred";
import type { ActiveRule } from "./policy";
import type { Relations } from "./relations";

type Classes = typeof sdk;
export type KindName = keyof Classes;
type Sources = typeof auditSources;
/** The one kind that is also a source. */
export type RepositoryKind = KindName & keyof Sources;

type Facts<Name> = Name extends keyof KindFacts ? KindFacts[Name] : unknown;
type Secrets<Name> = Name extends keyof SecretInputs ? SecretInputs[Name] : never;
type SourceFields<Name> = Sources[Name & keyof Sources] extends AuditSource<infer Fields> ? Fields : never;

type Values<
  Name extends KindName,
  Resource = InstanceType<Classes[Name]>,
  Args = ConstructorParameters<Classes[Name]>[1],
> = {
  [
    Field in Exclude<keyof Resource & keyof NonNullable<Args>, Secrets<Name> | keyof Common>
  ]: Resource[Field] extends Output<infer Value> ? Value : never;
};

interface Common {
  org: string;
  /** The name of the repository that it belongs to, or is. */
  repository?: string;
  /** Built in, or inherited from the enterprise. */
  builtIn: boolean;
}

export type ObjectKind = KindName | keyof Sources;

/** The object that a rule checks: the live values of the kind's inputs, and the kind's facts. */
export type ObjectOf<Name extends ObjectKind> = Name extends KindName
  ? Readonly<{ kind: Name } & Common & Values<Name> & Facts<Name>>
  : Readonly<{ kind: Name } & Common & SourceFields<Name>>;

/** An object to check, with what a report needs. A field that cannot be known holds `UNKNOWN`. */
export interface Target extends Common {
  kind: string;
  /** Names it in reports, and holds no secret. */
  label: string;
  /** Of an object that no kind manages: what stays the same through a rename. */
  id?: number;
  /** What the `name` of an exception matches. It may hold a credential. */
  name?: string;
  fields: Props;
  /** The live object could not be read, so absent fields are unknown too. */
  partial?: boolean;
  /** Says why these fields are unknown. */
  whyUnknown?: (fields: string[]) => string | undefined;
  /** The fields that are read only when a rule asks for them. */
  lookups?: Map<string, Deferred>;
  /** Absent if its organization is not known yet. */
  relations?: Relations;
  /** The plan changes it only indirectly, so only the rules that read one of these fields check it. */
  onlyFor?: string[];
  /** A rule that reads one of these fields does not check it. */
  withheld?: string[];
  /** What `settle` has found, so that a rule is not run again. */
  outcomes?: Map<ActiveRule, Outcome>;
  /** Texts that a rule's message must not repeat. */
  secrets?: string[];
  /** Where the program declares it. */
  origin?: { name: string; urn: string; stack: string };
}

/** Objects that could not be listed. */
export interface Unseen {
  kind: string;
  label: string;
  repository?: string;
  reason: string;
}

export interface Observation {
  targets: Target[];
  /** These may exist. */
  unreadable: Unseen[];
  /** The server's edition or the organization's plan does not have these. */
  unavailable: Unseen[];
}

export function nameIn({ audit }: Kind, fields: Props): string | undefined {
  const name = fields[audit?.nameField ?? "name"];
  return typeof name === "string" ? name : undefined;
}

/** The name of the repository that the object is, if it is one. */
export function ownRepository(kind: Kind, fields: Props): string | undefined {
  return isRepository(kind) ? nameIn(kind, fields) : undefined;
}

/** The values that look like credentials. A custom rule might quote the very one that it has found. */
export function credentialsIn(kind: Kind, fields: Props): string[] {
  return Object.entries(fields).flatMap(([field, value]) => {
    if (typeof value !== "string") return [];
    const isSuspect = field === kind.valueField ? credentialSign(value, nameIn(kind, fields)) : holdsCredential(value);
    return isSuspect ? [value] : [];
  });
}
