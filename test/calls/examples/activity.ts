import type { Examples } from "../../support/calls";

export const activity: Examples = {};
