import type { Call } from "../../../provider/call";
import { getBranch, listBranches } from "./branches";
import { compareDependencies } from "./dependencies";
import { getContents, getFile, getFileHtml, listDirectory } from "./files";

export const contents: Call[] = [
  getContents,
  listDirectory,
  getFile,
  getFileHtml,
  listBranches,
  getBranch,
  compareDependencies,
];
