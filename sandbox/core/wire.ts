import type { IncomingMessage, ServerResponse } from "node:http";
import { Readable, pipeline } from "node:stream";
import { stringify } from "lossless-json";
import type { Fault } from "./faults";
import { type Headers, type Reply, refuse } from "./reply";
import { isJson } from "./service";

// Room for the largest file that the API takes, 100 MB, in Base64.
const LARGEST_BODY = 140 * 1024 * 1024;

export interface WireReply {
  status: number;
  headers: Headers;
  content: Buffer | Readable;
}

export function encode({ status, body, headers }: Reply): WireReply {
  if (!isJson(body))
    return { status, headers: { ...headers }, content: (body ?? Buffer.alloc(0)) as WireReply["content"] };
  const content = Buffer.from(toJson(body));
  return { status, headers: { "content-type": "application/json; charset=utf-8", ...headers }, content };
}

/** A `bigint`, which `JSON.stringify` refuses, is written as a plain number: ids can pass 2^53. */
function toJson(body: unknown): string {
  try {
    return JSON.stringify(body);
  } catch {
    return stringify(body) ?? "";
  }
}

/** The body as a client would read it: JSON parsed, anything else as it is. */
export function decode({ headers, content }: WireReply): unknown {
  if (content instanceof Readable) return content;
  if (content.length === 0) return undefined;
  return headers["content-type"]?.startsWith("application/json") ? JSON.parse(content.toString()) : content;
}

export async function readText(incoming: IncomingMessage): Promise<string> {
  const tooLarge = (size: number): void => {
    if (size > LARGEST_BODY) throw refuse(413, "The request body is too large.", { connection: "close" });
  };
  tooLarge(Number(incoming.headers["content-length"]));
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of incoming as AsyncIterable<Buffer>) {
    tooLarge((size += chunk.length));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}

export function withholdsReply(fault: Fault | undefined): boolean {
  return fault?.kind === "drop" || fault?.kind === "hang";
}

export function send(response: ServerResponse, { status, headers, content }: WireReply, fault?: Fault): void {
  if (fault?.kind === "drop") response.destroy();
  if (withholdsReply(fault)) return;
  if (fault?.kind === "truncate" || fault?.kind === "endless") {
    sendHalf(response, { status, headers, content }, fault.kind === "truncate");
  } else if (content instanceof Readable) {
    // A failed stream has already closed the connection, which is all that the client can be told.
    pipeline(content, response.writeHead(status, headers), () => undefined);
  } else {
    const length = hasBody(status) ? { "content-length": content.length } : {};
    response.writeHead(status, { ...headers, ...length }).end(content);
  }
}

function sendHalf(response: ServerResponse, { status, headers, content }: WireReply, thenClose: boolean): void {
  const close = (): void => {
    if (thenClose) response.destroy();
  };
  // A reply without a body is complete with its head, so it is the head that must be cut.
  if (!hasBody(status)) return void response.socket?.write(`HTTP/1.1 ${status} `, close);
  const bytes = content instanceof Readable || content.length < 2 ? Buffer.from("  ") : content;
  response.writeHead(status, { ...headers, "content-length": bytes.length });
  response.write(bytes.subarray(0, bytes.length >> 1), close);
}

function hasBody(status: number): boolean {
  return status !== 204 && status !== 304;
}
