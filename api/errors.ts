/**
 * Why the server refused. `unavailable`: the plan, the billing or the edition lacks it. `not applicable`: it does not
 * apply to the target, such as an archived repository. In both cases there is nothing to read, whatever the credential.
 */
export type Cause = "unavailable" | "not applicable" | "not permitted" | "not found";

/** A failure that the user can act on. Only its message is shown, so it must be complete: there is no stack trace. */
export class CharterError extends Error {
  override readonly name: string = "CharterError";
  /** Why the server refused, where that is known. */
  readonly refusal: Cause | undefined;

  constructor(message?: string, options?: { cause?: unknown; refusal?: Cause }) {
    super(message, options);
    this.refusal = options?.refusal;
  }
}

export interface ApiFailure {
  /** Absent when no usable reply arrived. */
  status?: number;
  /** The server's error message, or the network error. */
  reason: string;
  /** True for a write that may have taken effect although it failed. */
  unclear?: boolean;
  requestId?: string;
  hint?: string;
  refusal?: Cause;
  /** The token is not authorized for the organization's single sign-on. */
  needsSignOn?: boolean;
  /** Set if GraphQL reported it, or is lacking. `status` is then the one that REST has for such a failure. */
  graphql?: "refused" | "too heavy" | "unknown field" | "no endpoint";
}

/** A request that the server refused or that got no usable reply. */
export class ApiError extends CharterError {
  override readonly name: string = "ApiError";
  readonly status: number | undefined;
  readonly reason: string;
  readonly unclear: boolean;
  readonly hint: string | undefined;
  readonly needsSignOn: boolean;
  readonly graphql: ApiFailure["graphql"];

  constructor(
    readonly method: string,
    readonly url: string,
    private readonly failure: ApiFailure,
  ) {
    const details = [failure.status, failure.requestId && `request id ${failure.requestId}`].filter(Boolean);
    const suffix = details.length > 0 ? ` (${details.join(", ")})` : "";
    const hint = failure.hint ? ` ${failure.hint}` : "";
    super(`${method} ${url}: ${failure.reason.replace(/\.$/, "")}${suffix}.${hint}`, { refusal: failure.refusal });
    this.status = failure.status;
    this.reason = failure.reason;
    this.unclear = failure.unclear ?? false;
    this.hint = failure.hint;
    this.needsSignOn = failure.needsSignOn ?? false;
    this.graphql = failure.graphql;
  }

  /** The same failure with a more specific hint. */
  withHint(hint: string): ApiError {
    return new ApiError(this.method, this.url, { ...this.failure, hint });
  }

  withCause(refusal: Cause, hint: string | undefined): ApiError {
    return new ApiError(this.method, this.url, { ...this.failure, refusal, hint });
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): error is ApiError {
  return error instanceof ApiError && error.status !== undefined && statuses.includes(error.status);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Resolves to `undefined` if the request fails with one of `statuses`, unless the cause is missing single sign-on. */
export async function unless<T>(statuses: number[], request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (hasStatus(error, ...statuses) && !error.needsSignOn) return undefined;
    throw error;
  }
}
