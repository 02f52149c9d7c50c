import type { AuditSource, SourceObject } from "../provider/audit";
import type { Props } from "../provider/fields";
import { auditSources } from "../resources/audit-sources";
import { deferAll } from "./deferred";
import type { Target } from "./objects";
import type { Relations } from "./relations";

export const SOURCES: Record<string, AuditSource> = auditSources;

/** The sources that these kinds ask for. */
export function sourcesFollowing(kinds: string[]): string[] {
  return Object.keys(SOURCES).filter((source) => SOURCES[source]?.follows?.some(({ name }) => kinds.includes(name)));
}

export function sourceTarget(kind: string, source: SourceObject<object>, relations: Relations | undefined): Target {
  const { whyUnknown, lookups, ...object } = source;
  const fields = object.fields as Props;
  return {
    ...object,
    kind,
    fields,
    name: typeof fields.name === "string" ? fields.name : undefined,
    builtIn: false,
    lookups: deferAll(lookups as Record<string, () => Promise<unknown>> | undefined),
    relations,
    whyUnknown: whyUnknown === undefined ? undefined : () => whyUnknown,
  };
}
