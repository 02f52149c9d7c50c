import { hasStatus } from "../../api/errors";
import type { Context } from "../context";
import type { State } from "../state";
import type { Subject } from "../subject";
import type { Ledger } from "./ledger";
import { observe } from "./observe";
import { meansByOldName, type Doomed } from "./outdated";
import { stuckBy } from "./stuck";
import { untilClear } from "./write";

export async function remove(
  subject: Subject,
  ledger: Ledger,
  stored: State,
  isDeclaredUnseen?: (doomed: Doomed) => Promise<boolean>,
): Promise<void> {
  const { kind, inputs } = subject;
  if (!kind.remove || kind.leaves?.(inputs)) {
    subject.session.onDecision?.({ is: "keep", reason: "a delete leaves it as it is." });
    return;
  }
  let context: Context | undefined;
  try {
    const opened = (context = await subject.reopen(stored, { toWrite: true }));
    // A resource that was renamed in the program is created anew and then deleted, and both are the same object.
    const identity = await subject.identity(opened);
    const doomed = { subject, stored, identity, org: opened.where.org };
    if ((await isDeclared(doomed, ledger)) || (await isDeclaredUnseen?.(doomed))) {
      ledger.spared.add(identity.key);
      keep(subject, "the program still declares it.");
      return;
    }
    opened.prepareToWrite("confirmed");
    await untilClear(subject, opened, () => removeLive(subject, stored, opened));
  } catch (failure) {
    const error = await subject.explain(failure, true, context);
    const obstacle = stuckBy(error);
    if (!obstacle) throw error;
    subject.session.onDecision?.({ is: "release", reason: subject.redact(obstacle) });
    subject.announce(`warning: it leaves the state, and the server keeps whatever it has. ${obstacle}`);
  }
}

async function isDeclared(doomed: Doomed, ledger: Ledger): Promise<boolean> {
  const { subject, identity } = doomed;
  // A create may end while this waits for the server.
  const newcomers = ledger.withoutObject(subject.kind);
  if (await ledger.declares(subject, identity)) return true;
  return (await Promise.all(newcomers.map((other) => meansByOldName(other, doomed)))).includes(true);
}

function keep(subject: Subject, reason: string): void {
  subject.session.onDecision?.({ is: "keep", reason });
  subject.announce(`kept on the server, as ${reason}`);
}

async function removeLive(subject: Subject, stored: State, context: Context): Promise<void> {
  const { kind, inputs } = subject;
  try {
    const live = await observe(kind, inputs, stored, context);
    if (live?.builtIn) keep(subject, "it is built in or inherited.");
    else if (live) {
      subject.session.onDecision?.({ is: "delete" });
      await kind.remove?.(inputs, live, context);
    }
  } catch (error) {
    // It may have gone since the listing. But a 404 is also the answer to a credential that may not delete.
    context.prepareToWrite("fresh");
    if (!hasStatus(error, 404) || (await kind.find(inputs, context))) throw error;
  }
}
