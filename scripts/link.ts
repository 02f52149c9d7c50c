import { mkdirSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "./files";

/** Makes this checkout, the SDK, the compiler and Node's types available to a project, in no time. */
export function linkPackage(dir: string): void {
  for (const name of ["pulumi-charter", "@pulumi/pulumi", "@types/node", "typescript"]) {
    const link = join(dir, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(name === "pulumi-charter" ? ROOT : join(ROOT, "node_modules", name), link, "junction");
  }
}
