/**
 * Why the server refused. `unavailable`: the plan, the billing or the edition lacks it. `not applicable`: it has no meaning
 * here, as in an archived repository. With either there is nothing to read, whatever the credential.
 */
export type Cause = "unavailable" | "not applicable" | "not permitted" | "not found";

/** A failure that the user can act on. Its message is the whole story: no stack trace is shown. */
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
  /** The server's own words, or what went wrong on the way. */
  reason: string;
  /** True for a write that may have taken effect although it failed. */
  unclear?: boolean;
  requestId?: string;
  hint?: string;
  refusal?: Cause;
  /** The token is not authorized for the organization's single sign-on. */
  needsSignOn?: boolean;
}

/** A request that the server refused or that got no usable reply. */
export class ApiError extends CharterError {
  override readonly name: string = "ApiError";
  readonly status: number | undefined;
  readonly reason: string;
  readonly unclear: boolean;
  readonly hint: string | undefined;
  readonly needsSignOn: boolean;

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
  }

  /** The same failure with a next step that fits it better. */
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

/** Resolves to `undefined` where the request ends in one of the given statuses, unless for want of single sign-on. */
export async function unless<T>(statuses: number[], request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (hasStatus(error, ...statuses) && !error.needsSignOn) return undefined;
    throw error;
  }
}
