import type { Kind } from "../../provider/kind";
import * as actions from "./actions";
import * as forks from "./forks";
import * as limits from "./limits";
import * as oidcProperty from "./oidc-property";
import * as oidcSubject from "./oidc-subject";
import * as workflows from "./workflows";

export * from "./actions";
export * from "./forks";
export * from "./limits";
export * from "./oidc-property";
export * from "./oidc-subject";
export * from "./workflows";

export const kinds: Kind[] = [actions, workflows, forks, limits, oidcSubject, oidcProperty].flatMap((file) =>
  Object.values<Kind>(file),
);
