import type { Examples } from "../../support/calls";

export const tokens: Examples = {};
