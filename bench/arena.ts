import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Sandbox, type SandboxOptions, startSandbox } from "../sandbox";

/** The servers and folders of one scenario. */
export class Arena {
  private readonly scratch = realpathSync(mkdtempSync(join(tmpdir(), "charter-bench-")));
  private readonly sandboxes: Sandbox[] = [];

  constructor(
    readonly engine: string,
    /** The size of the whole organization. */
    readonly repositories: number,
  ) {}

  /** The peer expects the prefix of GitHub Enterprise Server. The quota is counted, but never runs out. */
  async sandbox(options: SandboxOptions = {}): Promise<Sandbox> {
    const sandbox = await startSandbox({ latencyMs: 100, prefix: "/api/v3", quota: 1_000_000, ...options });
    this.sandboxes.push(sandbox);
    return sandbox;
  }

  folder(): string {
    return mkdtempSync(join(this.scratch, "project-"));
  }

  async close(): Promise<void> {
    await Promise.all(this.sandboxes.map((sandbox) => sandbox.close()));
    rmSync(this.scratch, { recursive: true, force: true });
  }
}
