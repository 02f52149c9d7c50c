import type { Call } from "../../../provider/call";
import { getSecretsPublicKey, secretReads, variableReads } from "./entries";

export const secrets: Call[] = [...secretReads, getSecretsPublicKey, ...variableReads];
