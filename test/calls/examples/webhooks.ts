import type { Examples } from "../../support/calls";

export const webhooks: Examples = {};
