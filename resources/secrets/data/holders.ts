import { path } from "../../../api/path";
import type { ArgsOf, CallAccess, CallContext } from "../../../provider/call";
import { field } from "../../../provider/fields";
import type { Constraint } from "../../../provider/kind";
import { environmentName } from "../../environments/environments";
import { familyFields, type FamilyField, type Noun } from "../fields";
import { ENVIRONMENT, ORG, REPOSITORY } from "../scopes";

const environmentArg = field(environmentName.optional(), "An environment of the repository.");

/** With `repository`, these say whose secrets or variables are meant. */
export function holderArgs(noun: Noun): { environment: typeof environmentArg; family: FamilyField } {
  return { environment: environmentArg, family: familyFields[noun] };
}
type Holder = ArgsOf<ReturnType<typeof holderArgs>>;

export const holderConstraints: Constraint<Holder>[] = [
  ({ environment, repository }) =>
    environment !== undefined && repository === undefined && { field: "environment", reason: "needs repository" },
  ({ environment, family }) =>
    environment !== undefined &&
    family !== "actions" && { field: "family", reason: 'must be "actions" in an environment' },
];

export function holderAccess(noun: Noun, holder: Partial<Holder>): CallAccess {
  if (holder.environment !== undefined) return ENVIRONMENT.access(noun, holder);
  return (holder.repository === undefined ? ORG : REPOSITORY).access(noun, holder);
}

export function holderPath({ environment, family }: Holder, { root }: CallContext): string {
  return root + (environment === undefined ? path`/${family}` : path`/environments/${environment}`);
}
