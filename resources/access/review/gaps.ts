import { CharterError } from "../../../api/errors";
import type { Context } from "../../../provider/context";
import type { Kind } from "../../../provider/kind";
import { explainRefusal } from "../../../provider/refusal";
import type { Unread } from "./model";

/** What a review could not read, and what else its reader must know. */
export class Gaps {
  readonly unread: Unread[] = [];
  readonly notes = new Set<string>();

  add(label: string, reason: string | undefined, repository?: string): void {
    if (reason !== undefined) this.unread.push({ label, repository, reason });
  }

  /** Nothing if the read fails. `kind` tells which permission it takes. */
  async attempt<T>(
    label: string,
    kind: Pick<Kind, "access">,
    context: Context,
    read: Promise<T>,
  ): Promise<T | undefined> {
    try {
      return await read;
    } catch (error) {
      if (!(error instanceof CharterError)) throw error;
      const { org, repository } = context.where;
      const { message } = await explainRefusal(error, { api: context.api, access: kind.access({}), org, repository });
      // Without the request's address and id, a report can give one reason for many repositories.
      this.add(label, message.replace(/^[A-Z]+ \S+: |, request id [^)]*/g, ""), repository?.name);
      return undefined;
    }
  }
}
