import { ApiError, hasStatus } from "../errors";
import type { Reply } from "../request";

/** One server's GraphQL endpoint, and whether it exists. */
export class GraphqlEndpoint {
  readonly url: string;
  /** Unset until the server has answered there. */
  exists: boolean | undefined;
  private firstRequest: Promise<unknown> | undefined;

  constructor(baseUrl: string) {
    // GitHub Enterprise Server has it beside the REST API, and the others below it.
    const { origin, pathname } = new URL(baseUrl);
    this.url = `${origin}${pathname.replace(/\/$/, "").replace(/\/api\/v3$/, "/api")}/graphql`;
  }

  /** Others wait for the first request, so that a server without GraphQL is asked only once. */
  async use(send: () => Promise<Reply>): Promise<Reply> {
    if (!this.firstRequest) {
      const reply = this.attempt(send);
      this.firstRequest = reply.catch(() => undefined);
      return reply;
    }
    await this.firstRequest;
    this.requireNotAbsent();
    return this.attempt(send);
  }

  /** Fails if the server is known to lack GraphQL. */
  requireNotAbsent(): void {
    if (this.exists === false) throw this.absence();
  }

  private async attempt(send: () => Promise<Reply>): Promise<Reply> {
    try {
      const reply = await send();
      this.exists = true;
      return reply;
    } catch (error) {
      if (error instanceof ApiError && error.graphql) this.exists = true;
      if (!hasStatus(error, 404, 405, 410, 501) || error.graphql || error.url !== this.url) throw error;
      // This status is about the endpoint. Left on the error, it would say that the object is gone.
      if (this.exists) throw new ApiError("POST", this.url, { reason: error.reason, unclear: error.unclear });
      this.exists = false;
      throw this.absence();
    }
  }

  private absence(): ApiError {
    return new ApiError("POST", this.url, {
      reason: "there is no such endpoint",
      refusal: "unavailable",
      hint: "It needs the GraphQL API, which this server lacks.",
      graphql: "no endpoint",
    });
  }
}
