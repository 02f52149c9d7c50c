import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:http2";
import type { ClientHttp2Session, Http2Session, IncomingHttpHeaders, ServerHttp2Stream } from "node:http2";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { z } from "zod";
import { CharterError } from "../../api/errors";
import type { Environment } from "../../api/settings";
import { printable } from "../../api/text";
import { runPulumi, type Target } from "../stacks/pulumi";
import { relayed } from "../relayed";
import { refusalOf } from "./foreign";
import { foreignIn } from "./monitor-requests";

const noteSchema = z.object({ monitor: z.string(), pid: z.int().positive() });

/** In megabytes. A large program has thousands of requests open, and Node's default would reset them. */
const LIMITS = { maxSessionMemory: 4096 };

/**
 * A proxy between a rehearsed program and the engine. It ends the program when it asks for another provider. A preview
 * does not show what a program does inside an `apply`, or only in an update.
 */
export class Gate {
  private readonly server = createServer(LIMITS);
  private readonly sessions = new Set<Http2Session>();
  private readonly note: string;
  private engine: ClientHttp2Session | undefined;
  private isOpen = false;
  private wasReached = false;
  private refused: string | undefined;

  constructor(folder: string) {
    this.note = join(folder, "gate.json");
    this.server.on("session", (session) => this.sessions.add(session));
    this.server.on("stream", (stream, headers) => {
      // A program that ends resets its streams.
      stream.on("error", () => undefined);
      this.answer(stream, headers).catch(() => stream.destroy());
    });
  }

  /** Returns the environment variables with which `guard.ts` sends a program's requests here. */
  async listen(): Promise<Environment> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    const { port } = this.server.address() as AddressInfo;
    return { CHARTER_GATE_ADDRESS: `127.0.0.1:${port}`, CHARTER_GATE_NOTE: this.note };
  }

  /**
   * Runs `update` only once a trial preview has shown that the program's requests come here. If they do, the preview
   * is ended at its first request. If they do not, it changes nothing.
   */
  async guard<T>(target: Target, configFile: string, update: () => Promise<T>): Promise<T> {
    const { ok, stderr } = await runPulumi(["preview", "--refresh=false", `--config-file=${configFile}`], target);
    if (!this.wasReached) {
      throw new CharterError(
        "cannot rehearse, as the guard that keeps the program from other providers did not attach. " +
          `It needs Pulumi's nodejs runtime, and a \`node\` that reads NODE_OPTIONS. ${ok ? "" : relayed(stderr)}`.trim(),
      );
    }
    this.isOpen = true;
    return update();
  }

  /** Why the program was ended, if it was. */
  get refusal(): string | undefined {
    return this.refused && refusalOf(printable(this.refused));
  }

  close(): void {
    for (const session of this.sessions) session.destroy();
    this.server.close();
  }

  private async answer(stream: ServerHttp2Stream, headers: IncomingHttpHeaders): Promise<void> {
    // Reading to the end must not destroy the stream, whose other half carries the reply.
    const request = await buffer(stream.iterator({ destroyOnReturn: false }));
    this.wasReached = true;
    if (this.refused) return;
    if (this.isOpen) this.refused = foreignIn(headers[":path"] ?? "", request);
    if (this.isOpen && !this.refused) this.forward(stream, headers, request);
    // The program could catch an error reply, and the SDK can take a minute to print one.
    else process.kill(this.readNote().pid, "SIGKILL");
  }

  private forward(stream: ServerHttp2Stream, headers: IncomingHttpHeaders, request: Buffer): void {
    this.engine ??= connect(`http://${this.readNote().monitor}`, LIMITS).on("error", () => undefined);
    this.sessions.add(this.engine);
    const upstream = this.engine.request(headers).end(request);
    let trailers: IncomingHttpHeaders = {};
    upstream.on("trailers", (received: IncomingHttpHeaders) => (trailers = received));
    upstream.on("error", () => stream.destroy());
    upstream.on("response", (response) => {
      if (stream.destroyed) return;
      // A gRPC error has headers and no body.
      const endStream = "grpc-status" in response;
      stream.respond(response, { endStream, waitForTrailers: !endStream });
      if (endStream) upstream.resume();
      else upstream.pipe(stream.on("wantTrailers", () => stream.sendTrailers(trailers)));
    });
  }

  private readNote(): z.output<typeof noteSchema> {
    return noteSchema.parse(JSON.parse(readFileSync(this.note, "utf8")));
  }
}
