import type { Examples } from "../../support/calls";

export const secrets: Examples = {};
