// Compares the stack with the server, as drift does, and sorts what differs by where it is declared.
import { knownSecrets } from "../../api/masking";
import { matchesGlob } from "../../api/text";
import type { DataResource } from "../../datafiles";
import { withIgnored } from "../drift/ignored-paths";
import { inspect } from "../drift/inspect";
import { RULES as DRIFT } from "../drift/rules";
import type { Progress } from "../progress";
import type { Finding, NotChecked } from "../report/model";
import { credentialsOf, secretsIn, unreadableIn } from "../report/subjects";
import type { StackResource } from "../stacks";
import type { Drifted } from "./edits";
import type { Pairs } from "./pairs";
import { RULES } from "./rules";
import type { Target } from "./targets";

export interface Survey {
  checked: number;
  drifted: Drifted[];
  /** What is not for the files to keep. It does not count if its `target` leaves them. */
  findings: (Finding & { target?: Target })[];
  notChecked: (NotChecked & { target?: Target })[];
}

const IN_CODE = "It is declared in code. Edit the program to keep this.";
const DROPPED = "It has left the files, which is not deployed yet.";

/** `only` has patterns for the names of the resources to look at, with all inside them. */
export async function survey(
  pairs: Pairs,
  targets: Map<DataResource, Target>,
  only: string[] | undefined,
  progress: Progress,
): Promise<Survey> {
  const { holder, deployed, dropped, inCode } = pairs;
  const { session, stack } = holder;
  const isNamed = (name: string): boolean =>
    only?.some((each) => matchesGlob(each, name) || matchesGlob(`${each}/*`, name)) ?? true;
  const entries: { stored: StackResource; declared?: DataResource; elsewhere?: string }[] = [
    ...[...deployed].map(([declared, stored]) => ({ declared, stored: withIgnoredBy(declared, stored) })),
    ...dropped.map((stored) => ({ stored, elsewhere: DROPPED })),
    ...inCode.map((stored) => ({ stored, elsewhere: IN_CODE })),
  ].filter(({ stored }) => isNamed(pairs.nameOf(stored)));
  progress.start("Checking resources", entries.length);
  const inspected = await Promise.all(
    entries.map(async (entry) => ({
      ...entry,
      ...(await inspect(holder, entry.stored).finally(() => progress.tick())),
    })),
  );
  const connections = stack.resources.map(({ state }) => state.inputs.connection as string | undefined);
  knownSecrets().add([secretsIn(stack), credentialsOf(session, connections), inspected.map(({ secrets }) => secrets)]);

  const result: Survey = { checked: 0, drifted: [], findings: [], notChecked: unreadableIn(stack) };
  for (const { stored, declared, elsewhere, checked, live, moved, findings = [], notChecked = [] } of inspected) {
    const target = declared && targets.get(declared);
    result.checked += Number(checked);
    if (elsewhere !== DROPPED) result.notChecked.push(...notChecked.map((gap) => ({ ...gap, target })));
    const [first] = findings;
    const isMissing = first?.rule === DRIFT.missing;
    // A missing object that has left the files is as they want it.
    if (!first || (isMissing && elsewhere === DROPPED)) continue;
    if (declared && target && (live || isMissing))
      result.drifted.push({ target, declared, stored, live, moved, findings });
    else {
      const rule = elsewhere === DROPPED ? RULES.conflict : RULES.notKept;
      const message = [isMissing && "It was deleted.", first.message, elsewhere].filter(Boolean).join(" ");
      const changes = findings.flatMap((finding) => finding.changes ?? []);
      result.findings.push({ rule, subject: first.subject, message, changes, target });
    }
  }
  return result;
}

/** The files' `ignoreChanges` count before they are deployed. */
function withIgnoredBy({ options: { ignoreChanges } }: DataResource, stored: StackResource): StackResource {
  return ignoreChanges ? withIgnored(stored, ignoreChanges) : stored;
}
