import type { Examples } from "../../support/calls";

export const contents: Examples = {};
