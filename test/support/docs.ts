import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { filesUnder, ROOT } from "../../scripts/files";

const markdownIn = (folder: string) =>
  filesUnder(join(ROOT, folder)).flatMap((file) => (file.endsWith(".md") ? `${folder}/${file}` : []));

export const pages = () => ["README.md", ...markdownIn("docs"), ...markdownIn("examples")];

export const pageText = (page: string) => readFileSync(join(ROOT, page), "utf8");

/** The fenced blocks of one language, without the indent of a list that they may be in. */
export function codeBlocks(page: string, language: string) {
  const blocks = pageText(page).matchAll(new RegExp(`^( *)\`\`\`${language}\\n(.*?)^\\1\`\`\`$`, "gms"));
  return [...blocks].map(([, indent, code]) => code!.replace(new RegExp(`^${indent}`, "gm"), ""));
}

/** The files and folders that a page links to, relative to the root. */
export function linkedFiles(page: string) {
  const links = pageText(page).matchAll(/\]\((?!https?:)([^)#]+)[^)]*\)/g);
  return [...links].map(([, path]) => posix.join(posix.dirname(page), path!).replace(/\/$/, ""));
}

/** The YAML blocks whose first line names a file in `org`, by their path in that folder. */
export function dataFilesIn(page: string): Record<string, string> {
  const named = codeBlocks(page, "yaml").map((code) => [/^# org\/(\S+)\n/.exec(code)?.[1], code]);
  return Object.fromEntries(named.filter(([file]) => file));
}
