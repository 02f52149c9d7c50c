import type { Kind } from "../../provider/kind";

export const kinds: Kind[] = [];
