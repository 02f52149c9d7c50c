import type { Examples } from "../../support/calls";

export const migrations: Examples = {};
