import type { Examples } from "../../support/calls";

export const workflows: Examples = {};
