import { Context } from "../../provider/context";
import type { Session } from "../../provider/session";
import { manifestIn, PACKAGE_FOLDER } from "../project/source";
import type { Provenance } from "./model";

/** Call it after the reads, which tell the server's time. */
export function provenanceFor(session: Session, policy?: string): Provenance {
  const context = new Context(session);
  return {
    generatedAt: new Date(context.serverTime).toISOString().replace(/\.\d+/, ""),
    server: context.api.settings.baseUrl,
    toolVersion: manifestIn(PACKAGE_FOLDER).version ?? "",
    policy,
  };
}
