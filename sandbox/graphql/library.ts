import { createRequire } from "node:module";
import type * as Library from "graphql";

let loaded: typeof Library | undefined;

/** Loaded on first use, which most runs never reach. Handlers are synchronous, so this cannot be an `import()`. */
export function library(): typeof Library {
  return (loaded ??= createRequire(__filename)("graphql") as typeof Library);
}
