import type { Examples } from "../../support/calls";

export const advisories: Examples = {};
