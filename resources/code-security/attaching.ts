import { CharterError } from "../../api/errors";
import type { Context } from "../../provider/context";
import { newInRun } from "../../provider/created";
import { MissingReferenceError, repositories as repositoryReferent } from "../../provider/referent";
import { configurations, configurationsPath, whenFree } from "./configurations";
import {
  hiddenFrom,
  inScope,
  isHeld,
  membersOf,
  readCoverage,
  untilSettled,
  type Coverage,
  type Member,
} from "./coverage";

const MAX_DETACHED_AT_ONCE = 250;
const MAX_NAMED = 20;
/** How long a listing may take to show an attach that the server has accepted. */
const LAG = 5000;

export function namesOf(members: Member[], context: Context): string[] {
  return members.map(({ repository }) => context.repositories.refOf(repository)).sort();
}

export function listNames(members: Member[], context: Context): string {
  const more = members.length > MAX_NAMED ? ` and ${members.length - MAX_NAMED} more` : "";
  return namesOf(members, context).slice(0, MAX_NAMED).join(", ") + more;
}

/**
 * A detach takes a repository from whichever configuration has it. So attachments write one at a time, each after a
 * new look, lest one undo what another has just done.
 */
function inTurn(context: Context, work: () => Promise<void>): Promise<void> {
  return context.inTurn("code security attachments", () => {
    context.prepareToWrite("fresh");
    return work();
  });
}

/** Attaches what is missing, lets go of what only `previous` covered, and names what could not be attached. */
export function apply(coverage: Coverage, previous: Coverage | undefined, context: Context): Promise<void> {
  return inTurn(context, async () => {
    await requireKnown(coverage, context);
    const missing = await attach(coverage, previous?.scope !== coverage.scope, context);
    if (previous) {
      const kept = await inScope(coverage, context);
      const left = (await heldInScope(previous, context)).filter(({ repository }) => !kept.has(repository.id));
      await detach(left, context);
      if (previous.scope !== coverage.scope || previous.scope === "selected") await warnOfHidden(previous, context);
    }
    if (coverage.scope === "all_without_configurations") (await catchAlls(context)).set(coverage, context);
    if (missing.length > 0) throw notAttached(missing, coverage, context);
  });
}

export function release(coverage: Coverage, context: Context): Promise<void> {
  return inTurn(context, async () => {
    await detach(await heldInScope(coverage, context), context);
    await warnOfHidden(coverage, context);
    // A replacement is created first, when these repositories still have a configuration and are outside its scope.
    for (const [other, itsContext] of await catchAlls(context)) await attach(other, false, itsContext);
  });
}

async function warnOfHidden(left: Coverage, context: Context): Promise<void> {
  const hidden = await hiddenFrom(left, context);
  if (hidden) context.announce(`warning: repositories that the credential cannot see stay attached. ${hidden}`);
}

/** The attachments of this run that take whatever has no configuration. */
function catchAlls(context: Context): Promise<Map<Coverage, Context>> {
  return context.once("attachments to all without a configuration", () =>
    Promise.resolve(new Map<Coverage, Context>()),
  );
}

/** A misspelled exception would attach the very repository that was meant to be spared. */
async function requireKnown(coverage: Coverage, context: Context): Promise<void> {
  const { configurationId: id, repositories = [], exceptRepositories = [], enterprise } = coverage;
  await context.repositories.getAll([...repositories, ...exceptRepositories]);
  const known = configurations(context, coverage);
  if (await known.find(String(id))) return;
  throw new MissingReferenceError(
    `configurationId: ${enterprise ?? context.org} has no configuration with the id ${id}.`,
  );
}

async function attach(coverage: Coverage, isNewScope: boolean, context: Context): Promise<Member[]> {
  const { scope, enterprise, exceptRepositories = [], configurationId } = coverage;
  const look = async (): Promise<Member[]> => {
    await untilSettled(coverage, context);
    context.prepareToWrite("fresh");
    return (await readCoverage(coverage, context)).missing;
  };
  const missing = await look();
  // What an enterprise's scope holds is not known until the configuration has reached it.
  if (missing.length === 0 && !(enterprise && isNewScope)) return [];

  // The server's own scope also reaches what the credential cannot list, but it attaches everything anew.
  const isWhole = enterprise ?? (isNewScope && scope !== "selected" && exceptRepositories.length === 0);
  const ids = missing.map(({ repository }) => repository.id);
  const body = isWhole ? { scope } : { scope: "selected", selected_repository_ids: ids };
  const path = `${configurationsPath(coverage, context, configurationId)}/attach`;
  await whenFree(context, () => context.api.post(path, body));

  const sentAt = context.clock.now();
  const isNew = await newInRun(context, repositoryReferent);
  for (let pause = 500; ; pause *= 2) {
    const still = await look();
    // Another step has made it since the request.
    const hasNewcomer = still.some(({ repository }) => isNew(repository.fullName) && !ids.includes(repository.id));
    if (hasNewcomer) return attach(coverage, false, context);
    if (still.length === 0 || context.clock.now() - sentAt > LAG) return still;
    await context.clock.sleep(pause);
  }
}

async function heldInScope(coverage: Coverage, context: Context): Promise<Member[]> {
  const wanted = await inScope(coverage, context);
  const members = await membersOf(coverage, coverage.configurationId, context);
  return members.filter((member) => isHeld(member) && wanted.has(member.repository.id));
}

/** Only an organization can detach, and it is silently refused what its enterprise enforces. */
async function detach(members: Member[], context: Context): Promise<void> {
  const locked = members.filter(({ status }) => status === "enterprise_enforced");
  if (locked.length > 0)
    context.announce(`left attached, as the enterprise enforces it: ${listNames(locked, context)}.`);
  const free = members.filter(({ status }) => status !== "enterprise_enforced").map(({ repository }) => repository);
  for (const org of new Set(free.map(({ owner }) => owner))) {
    const ids = free.filter(({ owner }) => owner === org).map(({ id }) => id);
    while (ids.length > 0) {
      const body = { selected_repository_ids: ids.splice(0, MAX_DETACHED_AT_ONCE) };
      await whenFree(context, () => context.api.delete(`${configurationsPath({ org }, context)}/detach`, body));
    }
  }
}

function notAttached(missing: Member[], { scope, enterprise }: Coverage, context: Context): CharterError {
  const failed = missing.filter(({ status }) => status === "failed");
  const skipped = missing.filter(({ status }) => status !== "failed");
  const way = scope === "selected" ? "take them out of repositories" : "name them in exceptRepositories";
  const sentences = [
    failed.length > 0 && `attaching failed for ${listNames(failed, context)}.`,
    skipped.length > 0 &&
      `${failed.length > 0 ? "The" : "the"} server skipped ${listNames(skipped, context)}, as it does where an enterprise enforces another configuration.`,
    `Remove the cause and run again${enterprise ? "" : `, or ${way}`}.`,
  ];
  return new CharterError(sentences.filter(Boolean).join(" "));
}
