// Which keys of the stack's config a data file may name, and where.
import type { Form } from "./forms";

/** Whoever stores a value in this namespace agrees that a data file may put it where people can read it. */
export const EXPOSED_NAMESPACE = "exposed";

const KEY = new RegExp(`^(${EXPOSED_NAMESPACE}:)?[A-Za-z_][\\w.-]{0,199}$`);

/** Why `fromConfig` may not name this key at a place of this form. */
export function configKeyProblem(key: string, { config }: Form): string | undefined {
  if (!config) return "cannot come from config. Write the value itself.";
  if (!KEY.test(key)) {
    return (
      "fromConfig must name a key of the project's own config, such as deployKey. " +
      `It can reach no namespace but "${EXPOSED_NAMESPACE}:".`
    );
  }
  if (config === "sealed" || key.startsWith(`${EXPOSED_NAMESPACE}:`)) return undefined;
  return (
    "people or other servers can read this input, so it takes only a config key that was stored for that. " +
    `Use a key such as ${EXPOSED_NAMESPACE}:hookUrl.`
  );
}
