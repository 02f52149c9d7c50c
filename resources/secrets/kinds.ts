import { ENVIRONMENT, ORG, REPOSITORY } from "./scopes";
import { secretKind } from "./secret";
import { variableKind } from "./variable";

export const orgSecret = { ...secretKind(ORG), sharedLists: ["repositories"] };
export const orgVariable = { ...variableKind(ORG), sharedLists: ["repositories"] };
export const repoSecret = secretKind(REPOSITORY);
export const repoVariable = variableKind(REPOSITORY);
export const environmentSecret = secretKind(ENVIRONMENT);
export const environmentVariable = variableKind(ENVIRONMENT);
