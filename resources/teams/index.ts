import type { Kind } from "../../provider/kind";
import { externalGroupLink } from "./external-group-link";

export const kinds: Kind[] = [externalGroupLink];
