import type { Examples } from "../../support/calls";

export const apps: Examples = {};
