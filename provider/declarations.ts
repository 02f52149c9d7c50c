// The engine shows the provider only the resources that it takes a step for, and in its own order. A delete needs to
// know the whole program, so each constructor also records its declaration in a file, which the provider's process
// reads.
import { lstatSync, mkdirSync, openSync, readdirSync, readFileSync, rmSync, statSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { CharterError, messageOf } from "../api/errors";
import type { Props } from "./fields";
import type { Records } from "./state";

const DAY = 86_400_000;

/** The hidden input by which `check` tells which declaration it has seen. It is not stored. */
export const SERIAL_INPUT = "__declaration";

/** One resource of the program, whether or not the engine takes a step for it. */
export interface Declaration {
  serial: number;
  kind: string;
  name: string;
  /** The identity inputs, those that name other objects, and the entries of a set. Never a secret. */
  inputs: Props;
  /** Those of them that are secret, or have no value yet. */
  unknown: string[];
  /** The matching resource in the state, once the engine has reported it. */
  stored?: { id: string; records: StoredIds };
}

/** What tells which object a resource has, whatever has become of the names in its inputs. */
export type StoredIds = Pick<Records, "id" | "instance" | "ownerId" | "repositoryId" | "pins">;

export function storedIdsIn({ id, instance, ownerId, repositoryId, pins }: StoredIds = {}): StoredIds {
  return { id, instance, ownerId, repositoryId, pins };
}

/** A line of the file: a declaration, or an update to one. */
export type Note = Pick<Declaration, "serial"> & Partial<Declaration>;

/** All that the program has declared so far. Undefined if no program has written in this run, as in a destroy. */
export type DeclarationSource = () => Declaration[] | undefined;

function folder(): string {
  return join(tmpdir(), `pulumi-charter-${process.getuid?.() ?? "runs"}`);
}

/** The program and the host are given the same address of the engine, and no two runs at one time share its port. */
function fileFor(engineAddress: string): string {
  return join(folder(), `run-${/\d+$/.exec(engineAddress)?.[0] ?? ""}`);
}

/** Whoever could write there could decide what is deleted. */
function requirePrivateFolder(): void {
  const info = lstatSync(folder());
  const uid = process.getuid?.();
  if (info.isDirectory() && (uid === undefined || (info.uid === uid && (info.mode & 0o077) === 0))) return;
  throw new CharterError(`${folder()} is not a folder that only this user can use. Remove it, or set TMPDIR.`);
}

/**
 * Opens the file for the program. The file must outlive the program, as deletes come last, so each run removes the
 * files that are over a day old.
 */
export function openDeclarations(engineAddress: string): (note: Note) => void {
  const explained = <T>(work: () => T): T => {
    try {
      return work();
    } catch (error) {
      throw new CharterError(
        `Cannot record what the program declares, so no delete would be safe: ${messageOf(error)}`,
      );
    }
  };
  const descriptor = explained(() => {
    mkdirSync(folder(), { recursive: true, mode: 0o700 });
    requirePrivateFolder();
    for (const old of readdirSync(folder()).map((name) => join(folder(), name))) {
      if (Date.now() - (statSync(old, { throwIfNoEntry: false })?.mtimeMs ?? 0) > DAY) rmSync(old, { force: true });
    }
    return openSync(fileFor(engineAddress), "w", 0o600);
  });
  return (note) => void explained(() => writeSync(descriptor, `${JSON.stringify(note)}\n`));
}

/**
 * Reads the file in the provider's process. An earlier run may have had the same port. Its file was last written before
 * this process started, while this run's program writes again whenever the engine has answered it.
 */
export function declarationsAt(engineAddress: string, hasChecked: () => boolean): DeclarationSource {
  const file = fileFor(engineAddress);
  let last = { size: -1, declarations: [] as Declaration[] };
  return () => {
    const info = statSync(file, { throwIfNoEntry: false });
    if (!info || (info.mtimeMs < performance.timeOrigin && !hasChecked())) return undefined;
    requirePrivateFolder();
    if (info.size !== last.size) last = { size: info.size, declarations: parse(readFileSync(file, "utf8")) };
    return last.declarations;
  };
}

function parse(text: string): Declaration[] {
  const bySerial = new Map<number, Note>();
  // The last line is empty, or still being written.
  for (const line of text.split("\n").slice(0, -1)) {
    const note = JSON.parse(line) as Note;
    bySerial.set(note.serial, { ...bySerial.get(note.serial), ...note });
  }
  return [...bySerial.values()] as Declaration[];
}
