import type { AuditSource, SourceObject } from "../provider/audit";
import type { Props } from "../provider/fields";
import { auditSources } from "../resources/audit-sources";
import type { Target } from "./objects";

export const SOURCES: Record<string, AuditSource> = auditSources;

export function sourceTarget(kind: string, { whyUnknown, ...object }: SourceObject<object>): Target {
  const fields = object.fields as Props;
  return {
    ...object,
    kind,
    fields,
    name: typeof fields.name === "string" ? fields.name : undefined,
    builtIn: false,
    whyUnknown: whyUnknown === undefined ? undefined : () => whyUnknown,
  };
}
