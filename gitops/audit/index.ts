import { join } from "node:path";
import { z } from "zod";
import { CharterError } from "../../api/errors";
import { noSuch } from "../../api/suggest";
import { loadPolicy } from "../../policy/load";
import type { Policy } from "../../policy/policy";
import { SEVERITIES, type Severity } from "../../policy/rule";
import { withNewerRules } from "../../policy/scope";
import {
  CACHE_OPTIONS,
  COMMON_OPTIONS,
  runEntry,
  SCOPE_OPTIONS,
  text,
  texts,
  toggle,
  type OptionSchemas,
} from "../entry";
import { withLongRead } from "../long-read";
import { option, requireSome, type CommonOptions, type LongReadOptions, type ScopeOptions } from "../options";
import { publish, type JsonReport } from "../report/json";
import { namedKinds } from "../selection";
import { sessionFor } from "../stacks/session";
import { draftExceptions, EXCEPTIONS_FILE, exceptionsIn } from "./draft-exceptions";
import { auditOrganization } from "./organization";

export interface AuditOptions extends CommonOptions, LongReadOptions, ScopeOptions {
  /** Take the settings that the environment lacks from this stack's config. */
  stack?: string;
  /** The policy file; by default the project's, if it has one. */
  policy?: string;
  /** Only these rules, by id. */
  rules?: string[];
  /** The lowest severity that fails; by default the policy's. */
  failOn?: Severity;
  /** Add a dated exception for each finding to this file, or with `true` to the project's. */
  writeExceptions?: true | string;
}

const SCHEMAS: OptionSchemas<AuditOptions> = {
  ...COMMON_OPTIONS,
  ...CACHE_OPTIONS,
  ...SCOPE_OPTIONS,
  restart: toggle,
  stack: text,
  policy: text,
  rules: texts,
  writeExceptions: z.union([z.literal(true), text], "must be true, or the path of a file"),
  failOn: z.enum(SEVERITIES, `must be one of ${SEVERITIES.join(", ")}`),
};

/** Runs the policy rules on the live organization. It needs no stack, and only reads. */
export function audit(options: AuditOptions = {}): Promise<JsonReport> {
  return runEntry(SCHEMAS, options, async (progress) => {
    const { org, cwd, env } = options;
    const file = options.writeExceptions === true ? join(cwd ?? ".", EXCEPTIONS_FILE) : options.writeExceptions;
    const drafts = file === undefined ? undefined : { file, present: await exceptionsIn(file) };
    const loaded = await loadPolicy(options.policy, cwd);
    const kinds = options.kinds && namedKinds(options.kinds).map(({ name }) => name);
    const policy = narrowed(withNewerRules(loaded, { ...options, kinds }), options);
    const report = await withLongRead("audit", options, progress, async (read) => {
      const session = await sessionFor(options, { org: org === undefined }, read.runtime);
      return auditOrganization(session, policy, options, progress, read);
    });
    const published = publish(report, { cwd, env, policy: policy.source });
    if (drafts) progress.announce(draftExceptions(published, drafts.file, drafts.present));
    return published;
  });
}

function narrowed(policy: Policy, { rules: ids, failOn = policy.failOn }: AuditOptions): Policy {
  if (ids === undefined) return { ...policy, failOn };
  const known = [...[...policy.rules, ...policy.newer].map(({ id }) => id), ...policy.off];
  for (const id of requireSome(ids, "rules")) {
    if (!known.includes(id)) throw new CharterError(`${option("rules")}: ${noSuch("rule", id, known)}`);
    if (policy.off.includes(id)) throw new CharterError(`${option("rules")}: the policy turns ${id} off.`);
  }
  return { ...policy, failOn, newer: [], rules: policy.rules.filter(({ id }) => ids.includes(id)) };
}
