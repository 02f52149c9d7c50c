import type { Call } from "../../../provider/call";
import * as authorizations from "./authorizations";
import * as reviews from "./reviews";

export const tokens: Call[] = [...Object.values(authorizations), ...Object.values(reviews)];
