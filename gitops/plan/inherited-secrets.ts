import { identityFields, same } from "../../provider/compare";
import type { Stack } from "../stacks";
import type { Step } from "./steps";

/**
 * A resource that is renamed in the program leaves its object to the new one, which may not mark the same inputs
 * secret. What the server has there is still a secret. Locations are not compared, as one can have many aliases.
 */
export function withInheritedSecrets(steps: Step[], { resources }: Stack): Step[] {
  const staying = new Set(steps.flatMap(({ op, stored }) => (op === "same" || op === "update" ? stored : [])));
  const leaving = resources.filter((resource) => resource.state.options.__masked && !staying.has(resource));
  return steps.map((step) => {
    const { kind, after, op, stored } = step;
    if (!kind || !after || (stored && op !== "replace")) return step;
    const inherited = leaving
      .filter((old) => old.kind === kind)
      .filter(({ identified, state }) =>
        identityFields(kind).every(
          (field) => !identified || same(field, state.inputs[field.name], after.inputs[field.name]),
        ),
      )
      .flatMap(({ secret }) => secret);
    return { ...step, secret: [...new Set([...step.secret, ...inherited])] };
  });
}
