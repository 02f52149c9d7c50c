import { ApiError } from "../../api/errors";
import { Context, type ContextOptions } from "../../provider/context";
import { Recorder } from "../../provider/recorder";
import { explainRefusal, knownObstacle, obstacleIn } from "../../provider/refusal";
import type { Session } from "../../provider/session";
import type { UnreadPath } from "../../sandbox";
import type { Part } from "./parts";
import type { Unread } from "./unread";

/** An organization, a repository, an enterprise or the server itself. */
export interface Owner extends Pick<ContextOptions, "connection" | "org" | "repository"> {
  name: string;
}

/** Reads parts from the real server, and keeps track of what it could not read. */
export class Reader {
  readonly recorder: Recorder;
  readonly session: Session;
  /** For the user. */
  readonly unread: Unread[] = [];
  /** For the sandbox. These include what the server lacks, which the user need not hear of. */
  readonly unreadPaths: UnreadPath[] = [];

  constructor(real: Session) {
    this.recorder = new Recorder(real);
    this.session = this.recorder.openSession();
  }

  /** A part that the server refuses is left out. A refused token, or a wait that is too long, ends the whole clone. */
  async read(part: Part, { name, ...location }: Owner): Promise<void> {
    const context = new Context(this.session, location);
    const { org, repository } = location;
    const attempt = { api: context.api, access: part.access, org, repository };
    const isLacking = knownObstacle(attempt) !== undefined;
    try {
      await part.read(isLacking ? new Context(this.recorder.openOfflineSession(), location) : context);
    } catch (error) {
      if (!(error instanceof ApiError)) {
        // The kind knows without a request that it does not apply, and so does the sandbox.
        if (obstacleIn(error)) return;
        throw error;
      }
      if (error.status === 401 && org && !repository) throw error;
      const why = isLacking ? {} : this.explain(await explainRefusal(error, attempt), part.label, name);
      this.unreadPaths.push(...this.recorder.pathsBehind(error).map((path) => ({ path, ...why })));
    }
  }

  /** What is unavailable on the server is answered in the same way by the copy. Anything else is reported as unread. */
  private explain(error: ApiError, label: string, owner: string): Omit<UnreadPath, "path"> {
    if (obstacleIn(error)) return { answer: { status: error.status ?? 404, message: error.reason } };
    const reason = describe(error);
    this.unread.push({ label, owner, reason });
    return { reason: `the server did not let it be read. ${reason}` };
  }
}

function describe({ reason, status, hint }: ApiError): string {
  return [`${reason.replace(/\.$/, "")}${status ? ` (${status})` : ""}.`, hint].filter(Boolean).join(" ");
}
