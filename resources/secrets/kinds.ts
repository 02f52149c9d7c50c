import { withGrantedTo } from "./granted-to";
import { ENVIRONMENT, ORG, REPOSITORY } from "./scopes";
import { secretKind } from "./secret";
import { variableKind } from "./variable";

export const orgSecret = { ...withGrantedTo(secretKind(ORG), "secrets"), sharedLists: ["repositories"] };
export const orgVariable = { ...withGrantedTo(variableKind(ORG), "variables"), sharedLists: ["repositories"] };
export const repoSecret = secretKind(REPOSITORY);
export const repoVariable = variableKind(REPOSITORY);
export const environmentSecret = secretKind(ENVIRONMENT);
export const environmentVariable = variableKind(ENVIRONMENT);
