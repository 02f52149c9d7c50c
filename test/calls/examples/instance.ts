import { expect } from "vitest";
import type { Examples } from "../../support/calls";

export const instance: Examples = {
  getRateLimit: {
    sandbox: { quota: { core: 70, code_search: 9 } },
    check: ({ resources }) => expect(resources).toMatchObject({ core: { remaining: 70 }, codeSearch: { limit: 9 } }),
  },
};
