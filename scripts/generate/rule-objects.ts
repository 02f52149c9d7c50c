import { z } from "zod";
import type { Kind } from "../../provider/kind";
import { kinds } from "../../resources";
import { jsonSchemaOf, membersOf } from "./types";

function entries(typeFor: (kind: Kind) => string | undefined): string {
  return kinds.flatMap((kind) => (typeFor(kind) ? `${kind.name}: ${typeFor(kind) ?? ""};` : [])).join("\n");
}

function factsOf({ audit }: Kind): string | undefined {
  return audit?.facts && `{\n${membersOf(jsonSchemaOf(z.object(audit.facts), "output"))}\n}`;
}

function secretsOf({ fields }: Kind): string {
  return fields.flatMap(({ name, secret }) => (secret ? JSON.stringify(name) : [])).join(" | ");
}

/** What the types of rules' objects need, and the resource classes do not have. */
export function ruleObjectFiles(): Record<string, string> {
  return {
    "sdk/rule-objects.ts": `
      /** By kind, what rules see besides the inputs. */
      export interface KindFacts {\n${entries(factsOf)}\n}

      /** By kind, the inputs that the server never returns. */
      export interface SecretInputs {\n${entries(secretsOf)}\n}`,
  };
}
