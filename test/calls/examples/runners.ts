import type { Examples } from "../../support/calls";

export const runners: Examples = {};
