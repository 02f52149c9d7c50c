import { CharterError } from "../../api/errors";
import { hasUnknown, identityFields } from "../../provider/compare";
import type { Props } from "../../provider/fields";
import type { Change } from "../../provider/kind";
import { adoption } from "../../provider/lifecycle/change";
import { UnknownRepositoryError } from "../../provider/repositories";
import type { Subject } from "../../provider/subject";
import type { Progress } from "../progress";
import { subjectAt, type Plan } from "./plan";
import type { Step, Version } from "./steps";

/** What a create would run into. */
export type Outcome =
  | { is: "absent" | "conflict" }
  | { is: "adoption"; change: Change }
  /** No look could tell before the `up`. */
  | { is: "pending"; reason: string }
  | { is: "unreadable"; reason: string };

const ADDRESS = ["connection", "org", "repository"];

/** A preview never calls `create`, so it cannot see that an object exists. This looks, and writes nothing. */
export async function lookUpCreates(plan: Plan, progress?: Progress): Promise<Map<Step, Outcome>> {
  const creates = plan.steps.flatMap((step) => {
    const subject = ["create", "replace"].includes(step.op) ? subjectAt(plan, step, step.after) : undefined;
    return subject && subject.kind.nature !== "action" ? { step, subject } : [];
  });
  const othersCreate = plan.steps.some(({ kind, op }) => !kind && op === "create");
  progress?.start("Looking up new resources", creates.length);
  const outcomes = creates.map(async ({ step, subject }): Promise<[Step, Outcome]> => {
    try {
      return [step, await lookUp(plan, step, subject)];
    } catch (error) {
      if (error instanceof UnknownRepositoryError && othersCreate) {
        return [step, { is: "pending", reason: "it needs a repository that another provider may be about to create." }];
      }
      return [step, { is: "unreadable", reason: await subject.reasonFor("read", error) }];
    } finally {
      progress?.tick();
    }
  });
  return new Map(await Promise.all(outcomes));
}

async function lookUp(plan: Plan, step: Step, subject: Subject): Promise<Outcome> {
  const { kind, inputs } = subject;
  if (subject.spelledKey === undefined) return { is: "pending", reason: "what names it is known only after apply." };
  if (hidesIdentity(subject, step.after)) throw new CharterError("what names it is a secret that is not at hand.");
  const context = await subject.open();
  context.look = "listed";
  const live = await kind.find(knownPart(subject, step), context);
  if (!live) return { is: "absent" };
  // The delete of an object that the program still declares is skipped, and a create that follows takes it back.
  const spared = step.deletesFirst && objectKey(plan, step, step.before) === subject.spelledKey;
  return subject.adopts || spared ? { is: "adoption", change: adoption(kind, inputs, live) } : { is: "conflict" };
}

/** A kind takes each input at its word, so a stand-in must not reach it where it can be left out. */
function knownPart({ kind, inputs }: Subject, { after }: Step): Props {
  const known = { ...inputs };
  for (const { name, schema } of kind.fields) {
    const absent = schema.safeParse(undefined);
    if (absent.success && (hasUnknown(known[name]) || after?.unrevealed.includes(name))) known[name] = absent.data;
  }
  return known;
}

function hidesIdentity({ kind }: Subject, version: Version | undefined): boolean {
  const names = [...ADDRESS, ...identityFields(kind).map(({ name }) => name)];
  return names.some((name) => version?.unrevealed.includes(name));
}

/** Equal for two sides that surely stand for one object. */
export function objectKey(plan: Plan, step: Step, version: Version | undefined): string | undefined {
  const subject = subjectAt(plan, step, version);
  try {
    return subject && !hidesIdentity(subject, version) ? subject.spelledKey : undefined;
  } catch (error) {
    if (error instanceof CharterError) return undefined;
    throw error;
  }
}
