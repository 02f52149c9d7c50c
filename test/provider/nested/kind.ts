import { afterAll, beforeAll } from "vitest";
import { z } from "zod";
import { field } from "../../../provider/fields";
import { defineKind, type Kind } from "../../../provider/kind";
import { overlay } from "../../../provider/live-values";
import { kindNamed, kinds } from "../../../resources";
import { kindLoaders } from "../../../resources/registry/loaders";
import type { Props } from "../../support/stack";

const mode = field(z.enum(["always", "pull_request"]).default("always"), "When it may bypass.");
const names = field(z.array(z.string()), "Names.", { unordered: true, caseless: true });

const pullRequest = z.strictObject({
  requiredApprovingReviewCount: field(z.int().optional(), "How many approvals."),
  dismissStaleReviews: z.boolean().optional(),
  mergeMethod: z.enum(["merge", "squash"]).default("merge"),
  checks: field(z.array(z.strictObject({ context: z.string(), app: z.int().optional() })).optional(), "Checks.", {
    unordered: true,
  }),
});

export const inputs = {
  name: field(z.string(), "The name.", { identity: "fixed" }),
  rules: field(
    z.strictObject({ deletion: z.boolean().optional(), pullRequest: pullRequest.optional() }).optional(),
    "The rules.",
    { closed: true },
  ),
  bypassActors: field(
    z
      .array(
        z.union([
          z.strictObject({ team: field(z.string(), "A team.", { caseless: true }), mode }),
          z.strictObject({ orgAdmins: z.literal(true), mode }).describe("The owners."),
        ]),
      )
      .optional(),
    "Who may bypass.",
    { unordered: true },
  ),
  teams: field(z.record(z.string(), names).optional(), "Teams by role.", { caseless: true }),
  labels: field(
    z
      .array(
        z.strictObject({
          name: field(z.string(), "Its name.", { caseless: true }),
          color: field(z.string().optional(), "Its colour.", { canonical: (color: string) => color.replace("#", "") }),
          description: z.string().optional(),
        }),
      )
      .optional(),
    "The labels.",
    { keyedBy: "name" },
  ),
  steps: z.array(z.strictObject({ run: z.string(), shell: z.string().optional() })).optional(),
  delivery: z
    .strictObject({ url: z.string(), token: field(z.string().optional(), "A token.", { secret: true }) })
    .optional(),
};

/** A server that replaces a whole document on each write, and shows asterisks for a token. */
export const server = {
  document: undefined as Props | undefined,
  writes: 0,
  unchecked: undefined as Record<string, string> | undefined,
  /** What it does to a document that it is sent. */
  onWrite: (_document: Props): void => {},
};

function read(): Props {
  const document = structuredClone(server.document!);
  if (document.delivery?.token) document.delivery.token = "********";
  return document;
}

function write(document: Props): Props {
  server.document = structuredClone(document);
  server.onWrite(server.document);
  server.writes++;
  return read();
}

export const nested = defineKind({
  name: "Nested",
  description: "A kind with every sort of nested input.",
  scope: "org",
  inputs,
  access: () => kindNamed("OrgWebhook").access({}),
  find: async () => server.document && { values: read(), unchecked: server.unchecked },
  list: async () => (server.document ? [{ values: read(), unchecked: server.unchecked }] : []),
  create: async (declared, context) => context.confirm(write(declared), server.unchecked),
  update: async (declared, { live }, context) =>
    context.confirm(write(overlay(z.object(inputs), declared, live.values)), server.unchecked),
}) as Kind;

/** Registers the kind for the tests of one file. */
export function useNestedKind() {
  beforeAll(() => {
    kinds.push(nested);
    kindLoaders.set(nested.name, async () => nested);
  });
  afterAll(() => {
    kinds.splice(kinds.indexOf(nested), 1);
    kindLoaders.delete(nested.name);
  });
}

export function resetServer(document?: Props) {
  Object.assign(server, { document, writes: 0, unchecked: undefined, onWrite: () => {} });
}
