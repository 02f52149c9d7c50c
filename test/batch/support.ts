import { declarationsOf, organizationOf, populate } from "../../bench/organization/model";
import type { Sandbox, SandboxOptions } from "../../sandbox";
import { openSandbox } from "../support/sandbox";
import { type Program, Stack } from "../support/stack";

/** The benchmark's organization at some size, which no stack has yet. */
export async function organization(repositories: number, options?: SandboxOptions) {
  const sandbox = await openSandbox(options);
  const model = organizationOf(repositories);
  await populate(sandbox, model);
  const program: Program = Object.fromEntries(
    declarationsOf(model).map(({ kind, name, inputs }) => [name, [kind, inputs]]),
  );
  return { sandbox, model, program, stack: new Stack(sandbox, { CHARTER_ADOPT: "true" }) };
}

export const idsIn = ({ body }: { body: unknown }): string[] | undefined => (body as any)?.variables?.ids;

/** The queries about many objects, in the log. */
export const batchesOf = (sandbox: Sandbox) =>
  sandbox.requests.flatMap((request) =>
    idsIn(request) ? { query: (request.body as any).query as string, size: idsIn(request)!.length } : [],
  );

export const quotaOf = (sandbox: Sandbox, api: "rest" | "graphql") =>
  sandbox.requests.reduce((sum, { path, cost }) => sum + ((path === "/graphql") === (api === "graphql") ? cost : 0), 0);

/** Refuses all that is read for many objects at once, so that each is read by itself. */
export function refuseBatches(sandbox: Sandbox) {
  sandbox.faults.add((request) => {
    if (request.route?.endsWith("/teams/{team_slug}/repos")) return { kind: "status", status: 404 };
    const errors = [{ extensions: { code: "undefinedField" }, message: "Field 'nodes' doesn't exist on type 'Query'" }];
    return idsIn(request) && { kind: "status", status: 200, body: { errors } };
  });
}
