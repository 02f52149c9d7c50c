import type { Kind } from "../../provider/kind";
import { orgMigration } from "./org-migration";

export const kinds: Kind[] = [orgMigration];
