import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CharterError } from "../../api/errors";
import { printable } from "../../api/text";
import { differing, identityFields } from "../../provider/compare";
import { section } from "../listing";
import type { Files } from "../project/scaffold";
import { holdsFile, writeProject } from "../project/write";
import { option } from "../options";
import { count } from "../report/wording";
import { parseStack, type Stack, type StackResource } from "../stacks";
import { complaintIn, runPulumi } from "../stacks/pulumi";
import { nameOf } from "../stacks/resource";
import type { Named } from "./names";
import type { Draft } from "./program";

const PROJECT_FILE = "Pulumi.yaml";
const MAX_SHOWN = 10;

/** Every export of an organization has one project name, so exports in different folders can meet in one stack. */
export function requireNothingLost(held: Stack, { resources, hasParent }: Draft): void {
  const exported = new Map(resources.map((each) => [`${each.item.kind.name} ${each.name}`, each]));
  const undeclared = held.resources.filter(
    (each) => isChild(each) !== hasParent || !isSame(each, exported.get(`${each.kind.name} ${each.name}`)),
  );
  const lost = [
    ...undeclared.map(({ kind, name }) => `${kind.name} ${name}`),
    ...held.unreadable.map(({ kind, name }) => `${kind} ${name}`),
    ...held.foreign.map(({ type, urn }) => `${type} ${nameOf(urn)}`),
  ];
  if (lost.length === 0) return;
  const more = lost.length > MAX_SHOWN ? [`and ${lost.length - MAX_SHOWN} more`] : [];
  const heading =
    `nothing was written, as the stack ${printable(held.name)} holds ${count(lost.length, "resource")} ` +
    "that this export does not declare, and that `pulumi up` would delete:";
  const advice = `Give another ${option("stack")}, or export those too. For what is gone from the server, run \`pulumi refresh\`.`;
  throw new CharterError(
    [...section(heading, [...lost.slice(0, MAX_SHOWN).map(printable), ...more]), advice].join("\n"),
  );
}

/** Under another parent, the same name is another resource. */
function isChild({ urn }: StackResource): boolean {
  return urn.split("::")[2]?.includes("$") ?? false;
}

/** The same name for another object would replace the one that the stack holds. */
function isSame({ kind, state, undecrypted }: StackResource, exported: Named | undefined): boolean {
  if (!exported) return false;
  const { item, inputs } = exported;
  const { id, repositoryId } = state.records;
  if (repositoryId !== item.repository?.id) return false;
  if (id !== undefined && item.id !== undefined) return id === item.id;
  const identity = identityFields(kind).filter(({ name }) => !undecrypted.includes(name));
  const defaults = Object.fromEntries(identity.map((field) => [field.name, field.default]));
  const given = Object.entries(inputs).filter(([, value]) => value !== undefined);
  return differing(identity, state.inputs, { ...defaults, ...Object.fromEntries(given) }).length === 0;
}

/** Pulumi finds a stack by the project's file, which may be yet to be written. Nothing if there is no such stack. */
export async function readFutureStack(stack: string, out: string, files: Files): Promise<Stack | undefined> {
  const project = files[PROJECT_FILE] ?? "";
  const scratch = mkdtempSync(join(tmpdir(), "charter-"));
  try {
    writeProject(scratch, { [PROJECT_FILE]: project });
    // A backend's URL can be relative to the project.
    const cwd = holdsFile(out, PROJECT_FILE, project) ? out : scratch;
    const { ok, stdout, stderr } = await runPulumi(["stack", "export"], { stack, cwd });
    if (ok) return await parseStack(stdout, `the stack ${stack}`);
    if (stderr.includes("no stack named")) return undefined;
    throw new CharterError(
      `nothing was written, as the stack ${printable(stack)} cannot be read: ${complaintIn(stderr)}`,
    );
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
