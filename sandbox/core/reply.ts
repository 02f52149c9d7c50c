import type { Readable } from "node:stream";

export type Headers = Record<string, string>;

/** A body is JSON unless it is a `Buffer` or a `Readable`. */
export class Reply {
  constructor(
    readonly status: number,
    readonly body?: unknown,
    readonly headers: Headers = {},
  ) {}
}

export function reply(status: number, body?: unknown, headers?: Headers): Reply {
  return new Reply(status, body, headers);
}

export function raw(content: string | Buffer | Readable, contentType: string, status = 200): Reply {
  const body = typeof content === "string" ? Buffer.from(content) : content;
  return new Reply(status, body, { "content-type": contentType });
}

export function redirect(location: string, status = 302): Reply {
  return new Reply(status, status === 302 ? undefined : { message: "Moved Permanently", url: location }, { location });
}

export interface FieldError {
  resource?: string;
  field?: string;
  code: "missing" | "missing_field" | "invalid" | "already_exists" | "unprocessable" | "custom";
  message?: string;
}

/** Thrown to end a request with an error reply. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly errors?: FieldError[] | string[],
    readonly headers: Headers = {},
  ) {
    super(message);
  }

  toReply(): Reply {
    const { message, errors, status } = this;
    const body = { message, errors, documentation_url: "https://docs.example.com/rest", status: String(status) };
    return new Reply(status, body, this.headers);
  }
}

export function refuse(status: number, message: string, headers?: Headers): Refusal {
  return new Refusal(status, message, undefined, headers);
}

export function notFound(): Refusal {
  return refuse(404, "Not Found");
}

export function invalid(field: string, message: string, code: FieldError["code"] = "invalid"): Refusal {
  return new Refusal(422, "Validation Failed", [{ field, code, message }]);
}

/** The value, or a 404 if there is none. */
export function found<T>(value: T | undefined | null): T {
  if (value === undefined || value === null) throw notFound();
  return value;
}

/** A fault in the sandbox itself becomes a 500 that says so. */
export function replyForError(error: unknown): Reply {
  return (error instanceof Refusal ? error : refuse(500, `The sandbox failed: ${String(error)}`)).toReply();
}
