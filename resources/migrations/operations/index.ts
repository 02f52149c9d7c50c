import type { Call } from "../../../provider/call";
import { startMigration } from "./start";
import { unlockMigratedRepository } from "./unlock";

export const migrations: Call[] = [startMigration, unlockMigratedRepository];
