import type { Call } from "../../../provider/call";
import { getImportProgress } from "./import";
import { getMigration, listMigrations, waitForMigration } from "./migrations";

export const migrations: Call[] = [listMigrations, getMigration, waitForMigration, getImportProgress];
