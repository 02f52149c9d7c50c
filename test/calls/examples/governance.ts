import type { Examples } from "../../support/calls";

export const governance: Examples = {};
