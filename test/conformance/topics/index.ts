import { secretsAndHooks } from "./actions";
import { memberships, orgSettings } from "./organization";
import type { Topic } from "./topic";

/** In the order in which they are created. */
export const topics: Topic[] = [orgSettings, memberships, secretsAndHooks];
