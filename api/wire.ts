import type { Readable } from "node:stream";
import type { Dispatcher, EnvHttpProxyAgent } from "undici";
import { CharterError } from "./errors";
import { discard, MB, readLimited, TooLargeError } from "./input";
import type { Headers, Method, RequestOptions } from "./request";
import type { Environment } from "./settings";

const MAX_REPLY_BYTES = 64 * MB;

export interface Outgoing extends Pick<RequestOptions, "receive" | "signal"> {
  method: Method;
  url: URL;
  headers: Headers;
  body?: string;
}

export interface Incoming {
  status: number;
  headers: Headers;
  body: unknown;
  /** The body before it was parsed. Empty for a download. */
  text: string;
}

/** Single HTTP exchanges: proxies, time-outs, the size limit and JSON. It neither retries nor follows redirects. */
export class Wire {
  private proxy: Dispatcher | undefined;

  constructor(
    private readonly env: Environment,
    private readonly timeoutMs: number,
  ) {}

  async exchange({ method, url, headers, body, receive, signal }: Outgoing): Promise<Incoming> {
    // Loaded on first use, so that a preview, which sends nothing, does not pay for it.
    const undici = await import("undici");
    const deadline = new AbortController();
    const timer = setTimeout(() => {
      deadline.abort(new Error(`no complete reply within ${this.timeoutMs / 1000} s`));
    }, this.timeoutMs);
    try {
      const reply = await undici.request(url, {
        dispatcher: this.dispatcher(undici.EnvHttpProxyAgent),
        method,
        headers,
        body,
        signal: signal ? AbortSignal.any([signal, deadline.signal]) : deadline.signal,
        bodyTimeout: Math.ceil(this.timeoutMs),
      });
      const received = { status: reply.statusCode, headers: flatten(reply.headers) };
      if (receive && received.status < 300) {
        // A download may take long, as long as it does not stall.
        clearTimeout(timer);
        const result = await receive(reply.body, received.headers).finally(() => discard(reply.body));
        return { ...received, body: result, text: "" };
      }
      const text = (await readBytes(reply.body, received.headers)).toString();
      return { ...received, body: await parseBody(text, received.status), text };
    } finally {
      clearTimeout(timer);
    }
  }

  /** Without a proxy undici's global dispatcher is used. */
  private dispatcher(ProxyAgent: typeof EnvHttpProxyAgent): Dispatcher | undefined {
    const read = (name: string): string => this.env[name] ?? this.env[name.toUpperCase()] ?? "";
    const [httpProxy, httpsProxy] = ["http_proxy", "https_proxy"].map((name) => proxyUrl(name, read(name)));
    if (!httpProxy && !httpsProxy) return undefined;
    return (this.proxy ??= new ProxyAgent({ httpProxy, httpsProxy, noProxy: read("no_proxy") }));
  }
}

function proxyUrl(name: string, text: string): string {
  const url = text === "" || text.includes("://") ? text : `http://${text}`;
  if (url && !URL.canParse(url)) throw new CharterError(`${name} is not a URL.`);
  return url;
}

function flatten(headers: Record<string, string | string[] | undefined>): Headers {
  return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, [value].flat().join(", ")]));
}

export async function readBytes(body: Readable, headers: Headers, limit = MAX_REPLY_BYTES): Promise<Buffer> {
  const source = "The server's reply";
  if (Number(headers["content-length"]) > limit) {
    discard(body);
    throw new TooLargeError(source, limit);
  }
  return readLimited(body, source, limit);
}

export async function parseBody(text: string, status: number): Promise<unknown> {
  if (text.trim() === "") return undefined;
  try {
    return /[:,[]\s*\d{16}/.test(text) ? await parseExactly(text) : JSON.parse(text);
  } catch {
    // A gateway's error page is expected. In a success, it means that the request may never have reached the API.
    if (status >= 300) return undefined;
    throw new Error("the reply is not JSON");
  }
}

/** Integers beyond 2^53 become strings, where JSON.parse would round them. */
async function parseExactly(text: string): Promise<unknown> {
  const { parse } = await import("lossless-json");
  return parse(text, null, (digits) =>
    /^-?\d+$/.test(digits) && !Number.isSafeInteger(Number(digits)) ? digits : Number(digits),
  );
}

/** Serializes a bigint as a JSON number, without rounding. */
export async function stringifyBody(body: unknown): Promise<string | undefined> {
  try {
    return JSON.stringify(body);
  } catch {
    return (await import("lossless-json")).stringify(body);
  }
}
