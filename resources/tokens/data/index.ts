import type { Call } from "../../../provider/call";
import { checkOAuthToken } from "./authorizations";
import { listTokenRequestRepositories, listTokenRequests } from "./requests";

export const tokens: Call[] = [checkOAuthToken, listTokenRequests, listTokenRequestRepositories];
