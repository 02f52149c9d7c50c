// The only file of the reader that touches the disk. It follows no link, as a pull request can add one.
import { lstatSync, readdirSync, readFileSync, type Dirent } from "node:fs";
import { isAbsolute, join, normalize, posix, resolve, sep } from "node:path";
import { messageOf } from "../api/errors";
import { MB } from "../api/input";
import { didYouMean } from "../api/suggest";
import { decodeText } from "../api/text";
import { LIMITS } from "./limits";
import { startOf, type Problems } from "./problems";

export const ORG_FILE = "org";
export const PRESETS_FILE = "presets";
/** Holds the local files that inputs may name. */
export const ASSETS_FOLDER = "files";

export interface DataFile {
  /** As in a `Position`. */
  file: string;
  /** Empty for a file at the top. */
  folder: string;
  /** Its name, without the extension. */
  stem: string;
  text: string;
}

const YAML = /\.ya?ml$/i;
/** Notes for people, and what editors and file managers leave behind. */
const BYSTANDER = /^\.|\.md$|~$|^(README|(CODE)?OWNERS|Thumbs\.db|desktop\.ini)$/i;
const NO_LINKS = "is a symbolic link, which data files may not use. Put the real thing in its place.";

export class Folder {
  private bytes = 0;
  private count = 0;

  /** `path` is relative to `cwd`, unless it is absolute. */
  constructor(
    private readonly path: string,
    private readonly cwd: string,
    private readonly problems: Problems,
  ) {}

  /** The name of something inside the folder, as messages give it. */
  nameOf(...steps: string[]): string {
    return join(this.path, ...steps).replaceAll(sep, "/");
  }

  /** A file that is passed over would take its objects out of the program, so whatever is not understood is a problem. */
  read(folders: string[]): DataFile[] {
    this.requireFolder();
    const known = [`${ORG_FILE}.yaml`, `${PRESETS_FILE}.yaml`, ...folders, ASSETS_FOLDER];
    return this.list("").flatMap((entry) => {
      const { name } = entry;
      if (YAML.test(name) && [ORG_FILE, PRESETS_FILE].includes(name.replace(YAML, ""))) return this.load("", entry);
      if (BYSTANDER.test(name)) return [];
      if (entry.isSymbolicLink()) return this.refuse(name, NO_LINKS);
      if (entry.isDirectory() && name === ASSETS_FOLDER) return [];
      if (entry.isDirectory() && folders.includes(name)) return this.readEach(name);
      const others = known.filter((each) => each !== name);
      const hint = didYouMean(name, others, 8) ?? "Move it elsewhere.";
      return this.refuse(name, `is not one of the files and folders ${known.join(", ")}. ${hint}`);
    });
  }

  /** The path from `cwd` of a local file that an input names, or why it may not name it. */
  asset(given: string): { path: string } | { problem: string } {
    const steps = posix.normalize(given).split("/");
    if (/[\\:\p{Cc}]/u.test(given) || steps[0] !== ASSETS_FOLDER || steps.length < 2) {
      return { problem: `must be a path inside ${this.nameOf(ASSETS_FOLDER)}, such as ${ASSETS_FOLDER}/CODEOWNERS.` };
    }
    for (let length = 1; length <= steps.length; length++) {
      const type = this.typeOf(this.nameOf(...steps.slice(0, length)));
      if (type === "link") return { problem: `its path has a part that ${NO_LINKS}` };
      if (type !== (length < steps.length ? "folder" : "file")) {
        return { problem: `there is no such file in ${this.nameOf(ASSETS_FOLDER)}. Add it, or correct the path.` };
      }
    }
    return { path: this.nameOf(...steps) };
  }

  private requireFolder(): void {
    const whole = normalize(this.path).split(sep).filter(Boolean);
    // The way to an absolute path is the caller's own, and on macOS even /tmp is a link.
    const way = isAbsolute(this.path) ? [this.path] : whole.map((_, index) => whole.slice(0, index + 1).join("/"));
    const link = way.find((each) => this.typeOf(each) === "link");
    if (link !== undefined) this.problems.stop(startOf(link), NO_LINKS);
    if (this.typeOf(this.path) === "folder") return;
    this.problems.stop(startOf(this.nameOf()), `there is no folder ${resolve(this.cwd, this.path)}. Correct the path.`);
  }

  private typeOf(path: string): "link" | "folder" | "file" | undefined {
    try {
      const stats = lstatSync(resolve(this.cwd, path));
      if (stats.isSymbolicLink()) return "link";
      if (stats.isDirectory()) return "folder";
      return stats.isFile() ? "file" : undefined;
    } catch {
      return undefined;
    }
  }

  private list(folder: string): Dirent[] {
    const entries = this.attempt(folder, (path) => readdirSync(path, { withFileTypes: true })) ?? [];
    this.count += entries.length;
    if (this.count > LIMITS.files) {
      const limit = LIMITS.files.toLocaleString("en-US");
      this.problems.stop(startOf(this.nameOf(folder)), `the folder is over the limit of ${limit} files. Split it.`);
    }
    return entries.sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  private readEach(folder: string): DataFile[] {
    return this.list(folder).flatMap((entry) => {
      if (YAML.test(entry.name)) return this.load(folder, entry);
      if (BYSTANDER.test(entry.name)) return [];
      const fix = entry.isDirectory() ? `Move its files up into ${folder}.` : "End its name in .yaml, or remove it.";
      return this.refuse(join(folder, entry.name), entry.isSymbolicLink() ? NO_LINKS : `is not a YAML file. ${fix}`);
    });
  }

  private load(folder: string, entry: Dirent): DataFile[] {
    const inside = join(folder, entry.name);
    if (!entry.isFile()) return this.refuse(inside, entry.isSymbolicLink() ? NO_LINKS : "must be a regular file.");
    const size = this.attempt(inside, (path) => lstatSync(path).size) ?? 0;
    if (size > LIMITS.fileBytes) {
      const fix = `Move long texts to ${this.nameOf(ASSETS_FOLDER)}.`;
      return this.refuse(inside, `is larger than the limit of ${LIMITS.fileBytes / MB} MB. ${fix}`);
    }
    const file = this.nameOf(inside);
    this.bytes += size;
    if (this.bytes > LIMITS.folderBytes) {
      this.problems.stop(startOf(file), `the folder is over the limit of ${LIMITS.folderBytes / MB} MB. Split it.`);
    }
    const bytes = this.attempt(inside, (path) => readFileSync(path));
    return bytes ? [{ file, folder, stem: entry.name.replace(YAML, ""), text: decodeText(bytes) }] : [];
  }

  private attempt<T>(inside: string, read: (path: string) => T): T | undefined {
    try {
      return read(resolve(this.cwd, this.path, inside));
    } catch (error) {
      this.refuse(inside, `cannot be read: ${messageOf(error).split(",")[0] ?? ""}.`);
      return undefined;
    }
  }

  private refuse(inside: string, reason: string): [] {
    this.problems.add(startOf(this.nameOf(inside)), reason);
    return [];
  }
}
