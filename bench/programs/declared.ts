import { readFileSync } from "node:fs";
import * as charter from "pulumi-charter";

const classes = charter as unknown as Record<string, new (name: string, inputs: object) => unknown>;
const declarations = JSON.parse(readFileSync("declarations.json", "utf8")) as {
  kind: string;
  name: string;
  inputs: object;
}[];

for (const { kind, name, inputs } of declarations) {
  const Resource = classes[kind];
  if (!Resource) throw new Error(`There is no kind ${kind}.`);
  new Resource(name, inputs);
}
