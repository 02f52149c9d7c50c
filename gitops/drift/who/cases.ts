import { Context } from "../../../provider/context";
import type { Props } from "../../../provider/fields";
import type { Item } from "../../../provider/inventory";
import type { Session } from "../../../provider/session";
import type { State } from "../../../provider/state";
import { isInRepository, type EventTest, type Trail } from "../../../provider/trail";
import { trails } from "../../../resources/trails";
import type { Holder } from "../../claims";
import type { Finding } from "../../report/model";
import { handleOf } from "../../report/subjects";
import type { StackResource } from "../../stacks";
import { entryQuestions, fieldQuestions, wholeQuestion, type Question } from "./questions";

/** `writtenAt` comes from a header that counts whole seconds, and the log stamps a write a little later. */
const OWN_WRITE_MS = 3000;
/** The engine stamps a resource by the clock of the machine that ran it. */
const ENGINE_CLOCK_MS = 60_000;

const NO_ACTION = "no action of the audit log is known to record such a change";
const INTERRUPTED = "an update of the stack is running or was interrupted, so the change may be its own";
const SECRET_SET = "the entries are secret, so the scan does not tell which of them differ";
const UNDATED = "the state does not tell when Pulumi last wrote the object";

/** A finding, with the resource or the unmanaged object that it is about. */
export type Suspect = { finding: Finding } & (
  { holder: Holder; resource: StackResource; live?: State; moved?: Props } | { session: Session; item: Item }
);

/** What to look for in the log for one finding. */
export interface Case {
  trail: Trail;
  context: Context;
  isAbout: EventTest;
  questions: Question[];
  /** Only later events count. Absent for an unmanaged object, where only the last one does. */
  since?: number;
}

/** The case, or why there can be none. */
export async function caseOf(suspect: Suspect): Promise<Case | string> {
  const trail = trails.get(("item" in suspect ? suspect.item : suspect.resource).kind.name);
  if (!trail) return NO_ACTION;
  const found = await ("item" in suspect ? unmanagedCase(trail, suspect) : declaredCase(trail, suspect));
  return typeof found === "string" || found.questions.some(({ actions }) => actions.length > 0) ? found : NO_ACTION;
}

async function declaredCase(
  trail: Trail,
  { finding, holder, resource, live, moved }: Extract<Suspect, { holder: Holder }>,
): Promise<Case | string> {
  const { kind, state, secret } = resource;
  const since = lastWriteOf(resource);
  if (holder.stack.interrupted) return INTERRUPTED;
  if (since === undefined) return UNDATED;
  if (live && kind.set?.inputs.some((input) => secret.includes(input))) return SECRET_SET;
  const context = await handleOf(holder.session, resource).reopen(state);
  const base = { trail, context, since, isAbout: await testOf(trail, (live ?? state).inputs, context) };
  if (!live) return { ...base, questions: [wholeQuestion(trail.removed)] };
  const sides = { declared: { ...state.inputs, ...live.records.declared }, live: { ...live.inputs, ...moved } };
  const questions = kind.set
    ? await entryQuestions(kind, trail, sides, context)
    : fieldQuestions(trail, finding.changes ?? [], sides);
  return { ...base, questions };
}

async function unmanagedCase(trail: Trail, { session, item }: Extract<Suspect, { item: Item }>): Promise<Case> {
  const { inputs, location, repository, id, entry, entryInput = "" } = item;
  const context = new Context(session, { org: location.org ?? repository?.owner, repository, id, inputs });
  const of = trail.entries?.[entryInput];
  const question =
    of && entry ? { actions: of.added, fits: await of.about(entry, context) } : wholeQuestion(trail.created);
  return { trail, context, isAbout: await testOf(trail, inputs, context), questions: [question] };
}

async function testOf(trail: Trail, inputs: State["inputs"], context: Context): Promise<EventTest> {
  const { repository } = context.where;
  const isAbout = await trail.about?.(inputs, context);
  return (event) => (!repository || isInRepository(event, repository)) && (isAbout?.(event) ?? true);
}

/** An older state has only the engine's stamp, which a refresh that finds drift moves too. */
function lastWriteOf({ state, modifiedAt }: StackResource): number | undefined {
  const { writtenAt } = state.records;
  if (writtenAt !== undefined) return writtenAt + OWN_WRITE_MS;
  return modifiedAt === undefined || state.drifted.length > 0 ? undefined : modifiedAt + ENGINE_CLOCK_MS;
}
