// The data files in memory, with the edits that are not saved yet.
import { extname, join, posix, resolve, sep } from "node:path";
import { CharterError } from "../../api/errors";
import { MB } from "../../api/input";
import { LIMITS, readOrganization, type OrganizationData } from "../../datafiles";
import type { DataFile } from "../../datafiles/folder";
import type { FileChange } from "./save";
import type { DraftMap } from "./yaml/draft";
import { YamlEditor } from "./yaml/rewrite";

/** A file, whatever its extension. */
export type FileName = Pick<DataFile, "folder" | "stem">;

interface OpenFile extends DataFile {
  /** As it is on disk. Absent for a new file. */
  original?: DataFile;
  editor?: YamlEditor;
}

const idOf = ({ folder, stem }: FileName): string => `${folder}/${stem}`;

export class DataFiles {
  /** What the files on disk declare. */
  readonly data: OrganizationData;
  private readonly open = new Map<string, OpenFile>();
  private originals: DataFile[] = [];

  constructor(
    private readonly path: string,
    private readonly cwd: string,
  ) {
    this.data = readOrganization(path, { cwd, revise: (files) => (this.originals = files) });
    for (const original of this.originals) this.open.set(idOf(original), { ...original, original });
  }

  /** As messages give it. */
  pathOf(name: FileName): string {
    return this.open.get(idOf(name))?.file ?? join(this.path, name.folder, `${name.stem}.yaml`).replaceAll(sep, "/");
  }

  /** The values of a file, to be edited in place. A file that is missing is made. */
  draft(name: FileName): DraftMap {
    const file = this.open.get(idOf(name)) ?? { ...name, file: this.pathOf(name), text: "" };
    this.open.set(idOf(name), file);
    return (file.editor ??= new YamlEditor(file.text)).root;
  }

  remove(name: FileName): void {
    this.open.delete(idOf(name));
  }

  rename(from: FileName, to: FileName): void {
    const old = this.open.get(idOf(from));
    if (!old) return;
    this.remove(from);
    this.open.set(idOf(to), { ...old, ...to, file: posix.join(posix.dirname(old.file), to.stem + extname(old.file)) });
  }

  /** Applies the edits to the texts, and reads those as a program would. */
  readBack(): OrganizationData {
    for (const file of this.open.values()) {
      file.text = file.editor?.text() ?? file.text;
      file.editor = undefined;
    }
    return readOrganization(this.path, { cwd: this.cwd, revise: () => [...this.open.values()] });
  }

  /** As of the last `readBack`. */
  changes(): FileChange[] {
    const onDisk = ({ file, text }: DataFile): NonNullable<FileChange["after"]> => ({
      file,
      path: resolve(this.cwd, file),
      text,
    });
    const present = [...this.open.values()];
    const kept = new Set(present.map(({ original }) => original));
    const changed = present.filter(({ file, text, original }) => file !== original?.file || text !== original.text);
    const large = changed.find(({ text }) => Buffer.byteLength(text) > LIMITS.fileBytes);
    if (large) throw new CharterError(`${large.file} would be over the limit of ${LIMITS.fileBytes / MB} MB.`);
    return [
      ...changed.map((file) => ({ before: file.original && onDisk(file.original), after: onDisk(file) })),
      ...this.originals.filter((file) => !kept.has(file)).map((file) => ({ before: onDisk(file) })),
    ];
  }
}
