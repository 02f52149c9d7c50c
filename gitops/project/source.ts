import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { CharterError } from "../../api/errors";
import { decodeText } from "../../api/text";
import { holdsCredential } from "../../provider/credential-like";
import { option } from "../options";

export interface Manifest {
  version?: string;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
}

export const PACKAGE = "pulumi-charter";
export const PACKAGE_FOLDER = dirname(require.resolve("pulumi-charter/package.json"));
const REMOTE = /^(?:git(?:\+\w+)?|https?|ssh):\/\/|^(?:github|gitlab|bitbucket):|^git@/;

export function manifestIn(folder: string): Manifest {
  try {
    return JSON.parse(decodeText(readFileSync(join(folder, "package.json")))) as Manifest;
  } catch {
    return {};
  }
}

/**
 * Where a new project installs this package from. Never its bare name, which anyone could take on a registry.
 * By default it is where the running copy came from.
 */
export function packageSource(given: string | undefined, running = PACKAGE_FOLDER): string {
  const source = given === undefined ? originOf(running) : specifier(given, process.cwd());
  if (source === undefined) {
    const cause =
      given === undefined ? `it is not known where this ${PACKAGE} came from` : `${option("package")} names nothing`;
    throw new CharterError(`${cause}. Give ${option("package")} a git URL, or the path of a checkout or a tarball.`);
  }
  if (!source.startsWith("file:") && holdsCredential(source.replace(/#.*/, "").replace("//git@", "//"))) {
    throw new CharterError(
      `the package's URL holds a credential, which package.json would show. Give ${option("package")} one without.`,
    );
  }
  return source;
}

function originOf(folder: string): string | undefined {
  if (!folder.split(sep).includes("node_modules")) return `file:${folder}`;
  // An installed copy lacks the sources that installing a folder builds from.
  for (let parent = dirname(folder); parent !== dirname(parent); parent = dirname(parent)) {
    const { dependencies, devDependencies } = manifestIn(parent);
    const declared = dependencies?.[PACKAGE] ?? devDependencies?.[PACKAGE];
    if (declared !== undefined) return specifier(declared, parent);
  }
  return undefined;
}

function specifier(text: string, base: string): string | undefined {
  if (REMOTE.test(text)) return text;
  const path = resolve(base, text.replace(/^(?:file|link):/, ""));
  const exists = /\.(?:tgz|tar\.gz)$/.test(path) ? existsSync(path) : existsSync(join(path, "package.json"));
  return text !== "" && exists ? `file:${path}` : undefined;
}
