import type { Output } from "@pulumi/pulumi";
import type { Props } from "../provider/fields";
import type { AttachmentFacts } from "../resources/code-security/attachment";
import type { ConfigurationFacts } from "../resources/code-security/configuration";
import type { RunnerGroupFacts } from "../resources/runners/runner-group";
import type { EntryFacts } from "../resources/secrets/fields";
import type { WebhookFacts } from "../resources/webhooks/org-webhook";
import type * as sdk from "../sdk/resources";

/** What rules can look at besides the kinds of resource. */
export interface OtherObjects {
  Repository: {
    name: string;
    visibility: string;
    archived: boolean;
    /** Whether a code security configuration is attached. */
    configured: boolean;
  };
  /** A security advisory of one of the organization's repositories. */
  Advisory: { name: string; state?: string; severity?: string; createdAt?: string };
  /** The license of GitHub Enterprise Server. */
  License: { seats?: number | string; seatsUsed?: number; daysUntilExpiration?: number };
}

interface Usage {
  /** It has a repository or is a default. In a plan, every one counts as in use. */
  inUse: boolean;
}

type Classes = typeof sdk;
type KindName = keyof Classes;

type Facts<Name> = Name extends `${string}${"Secret" | "Variable"}`
  ? EntryFacts
  : Name extends "OrgWebhook"
    ? WebhookFacts
    : Name extends "RunnerGroup"
      ? RunnerGroupFacts
      : Name extends "CodeSecurityConfiguration"
        ? ConfigurationFacts & Usage
        : Name extends "CodeSecurityAttachment"
          ? Partial<AttachmentFacts>
          : unknown;

/** The server returns none of these, so no rule gets them. */
type Unreadable<Name> = Name extends `${string}Secret`
  ? "value" | "encryptedValue" | "keyId"
  : "secret" | "username" | "password";

type Values<
  Name extends KindName,
  Resource = InstanceType<Classes[Name]>,
  Args = ConstructorParameters<Classes[Name]>[1],
> = {
  [
    Field in Exclude<keyof Resource & keyof NonNullable<Args>, Unreadable<Name> | keyof Common>
  ]: Resource[Field] extends Output<infer Value> ? Value : never;
};

interface Common {
  org: string;
  /** The name of the repository that it belongs to, or is. */
  repository?: string;
  /** Made by the server, or inherited from the enterprise. */
  builtIn: boolean;
}

export type ObjectKind = KindName | keyof OtherObjects;

/** What a rule is given: the kind's inputs as the server has them, and what else the server tells. */
export type ObjectOf<Name extends ObjectKind> = Name extends KindName
  ? Readonly<{ kind: Name } & Common & Values<Name> & Facts<Name>>
  : Readonly<{ kind: Name } & Common & OtherObjects[Name & keyof OtherObjects]>;

/** An object on its way to the rules. A field that cannot be known holds `UNKNOWN`. */
export interface Target extends Common {
  kind: string;
  /** Holds no secret. */
  label: string;
  /** What the `name` of an exception is held against. It may hold a credential. */
  name?: string;
  fields: Props;
  /** The fields that it lacks are unknown too. */
  partial?: boolean;
  /** Says why these fields are unknown. */
  whyUnknown?: (fields: string[]) => string;
  /** Texts that a rule's message must not repeat. */
  secrets?: string[];
  /** Where the program declares it. */
  origin?: { name: string; urn: string; stack: string };
}

/** Objects that were not seen. */
export interface Unseen {
  kind: string;
  label: string;
  reason: string;
}

export interface Observation {
  targets: Target[];
  /** They may exist. */
  unreadable: Unseen[];
  /** The server's edition has none. */
  unavailable: Unseen[];
}

export function nameIn(fields: Props): string | undefined {
  const name = fields.name ?? fields.url;
  return typeof name === "string" ? name : undefined;
}
