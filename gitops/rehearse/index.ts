import { rmSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onExit } from "signal-exit";
import { CharterError } from "../../api/errors";
import { knownSecrets } from "../../api/masking";
import { printable } from "../../api/text";
import { loadPolicy } from "../../policy/load";
import type { Policy } from "../../policy/policy";
import { listed } from "../report/wording";
import { inspect } from "../drift/inspect";
import type { Plan } from "../plan/plan";
import type { Preview } from "../plan/preview";
import type { Verdict } from "../plan/report";
import type { Progress } from "../progress";
import type { Target } from "../stacks/pulumi";
import { nameOf } from "../stacks/resource";
import { apply } from "./apply";
import { auditCopies } from "./audits";
import { connectionsOf } from "./connections";
import { rehearsalEnvironment } from "./environment";
import { isForeign, refusalOf } from "./foreign";
import { Gate } from "./gate";
import { cloneScopesOf } from "./clone-scopes";
import { copyStack, readWithSecrets, type DecryptedStack } from "./stack-copy";
import { Copies } from "./copies";
import { verdictOf } from "./verdict";

export interface RehearsalOptions extends Pick<Target, "stack" | "cwd"> {
  /** The policy that the plan must meet. Without one, the audit takes the project's and only reports. */
  policy?: Policy;
  progress: Progress;
}

/** Applies the program to a copy of each server, with a copy of the state. The real ones are only read. */
export async function rehearse(plan: Plan, preview: Preview, options: RehearsalOptions): Promise<Verdict> {
  const { cwd, progress } = options;
  const [, stack = "", project = ""] = /^urn:pulumi:(.*?)::(.*?)::/.exec(preview.shown[0]?.urn ?? "") ?? [];
  const policy = options.policy ?? (await loadPolicy(undefined, cwd));
  const opened = await readWithSecrets({ stack: options.stack, cwd, env: plan.session.runtime.env });
  refuseForeign(preview, opened);
  await learnLiveSecrets(plan);
  const scopes = await cloneScopesOf(plan, policy);
  const copies = new Copies(connectionsOf(plan, Object.keys(opened.config)));

  const folder = await mkdtemp(join(tmpdir(), "charter-rehearsal-"));
  const remove = (): void => rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  const forget = onExit(remove);
  const gate = new Gate(folder);
  try {
    await copies.build(plan.session, scopes, progress);
    progress.start("Rehearsing");
    const env = rehearsalEnvironment(plan.session.runtime.env, { ...copies.env, ...(await gate.listen()) }, folder);
    const configFile = await copyStack(opened, { folder, project, stack, env }, copies);
    const before = await auditCopies(copies, scopes, policy);
    const target = { cwd, stack, env };
    const applied = await gate.guard(target, configFile, () => apply(target, configFile, plan.refreshed));
    const after = await auditCopies(copies, scopes, policy);
    // An App asks for its token with a POST, which changes nothing.
    const writes = copies.sandboxes
      .flatMap((each) => each.writes())
      .filter(({ path }) => !path.endsWith("/access_tokens"));
    const withoutAddresses = (text: string): string => copies.withoutAddresses(text);
    return verdictOf(
      plan,
      { ...applied, writes, before, after, unread: copies.unread, refusal: gate.refusal, withoutAddresses },
      options.policy !== undefined,
    );
  } finally {
    gate.close();
    await copies.close();
    remove();
    forget();
  }
}

/** Resources that are only in the state count too, as the update would delete them. */
function refuseForeign({ shown }: Preview, { state }: DecryptedStack): void {
  const states = shown.flatMap(({ oldState, newState }) => [oldState ?? [], newState ?? []].flat());
  const foreign = [...states, ...(state.deployment.resources ?? [])].filter(
    ({ custom, type, urn }) => custom && isForeign(type, urn),
  );
  const names = new Set(foreign.map(({ type, urn }) => printable(`${type} "${nameOf(urn)}"`)));
  if (names.size > 0) throw new CharterError(refusalOf(listed([...names])));
}

/** An outside edit may have put a new value into a secret field. The copy has that value, so it must be masked too. */
async function learnLiveSecrets(plan: Plan): Promise<void> {
  const marked = plan.stack.resources.filter(({ state }) => state.options.__masked);
  const inspections = await Promise.all(marked.map((resource) => inspect(plan, resource)));
  knownSecrets().add(inspections.map(({ secrets }) => secrets));
}
