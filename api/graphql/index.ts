import { ApiError, hasStatus } from "../errors";

export { pageInfo, type ConnectionSpec } from "./connection";
export { gql, type GraphqlDocument, type Variables } from "./document";

/** What a query told, or why it could not: a sentence for `unchecked`, which quotes no input. */
export type Checked<T> = { value: T; unchecked?: undefined } | { value?: undefined; unchecked: string };

/**
 * Gives the reason in place of a failure if the server lacks GraphQL, or a field of the query. With `ifForbidden`, a
 * credential that may not read it gives that reason. Any other failure is thrown.
 */
export async function orUnchecked<T>(read: Promise<T>, options: { ifForbidden?: string } = {}): Promise<Checked<T>> {
  try {
    return { value: await read };
  } catch (error) {
    if (!(error instanceof ApiError) || !error.graphql) throw error;
    if (error.refusal === "unavailable" && error.hint) return { unchecked: error.hint };
    const isForbidden = hasStatus(error, 403) && !error.needsSignOn && !error.reason.includes("RATE_LIMIT");
    if (isForbidden && options.ifForbidden) return { unchecked: options.ifForbidden };
    throw error;
  }
}
