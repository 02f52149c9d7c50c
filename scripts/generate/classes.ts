import { z } from "zod";
import type { Field, Kind } from "../../provider/kind";
import { areas } from "../../resources";
import { asInput, docComment, jsonSchemaOf, membersOf, typeOf } from "./types";

const IMPORTS = `import type * as pulumi from "@pulumi/pulumi";
import { CharterResource } from "../../provider/program/resource";
import { kindNamed } from "../../resources";
`;

function output(name: string, type: string, description: string | undefined): string {
  return `${docComment(description)}declare readonly ${name}: pulumi.Output<${type}>;`;
}

function schemaOutput(name: string, schema: z.ZodType, alwaysSet = false): string {
  const optional = !alwaysSet && schema.safeParse(undefined).success && schema.parse(undefined) === undefined;
  return output(name, typeOf(jsonSchemaOf(schema, "output")) + (optional ? " | undefined" : ""), schema.description);
}

function outputsOf(kind: Kind): string[] {
  const fromInput = ({ name, schema }: Field): string =>
    schemaOutput(name, schema, name === "org" && kind.scope === "org");
  return [
    ...kind.fields.filter(({ name }) => name !== "adopt").map(fromInput),
    ...Object.entries(kind.outputs ?? {}).map(([name, schema]) => schemaOutput(name, schema)),
    ...(kind.idOutput && !kind.outputs?.[kind.idOutput] ? [output(kind.idOutput, "number", "The server's id.")] : []),
  ];
}

function classOf(kind: Kind): string {
  const args = jsonSchemaOf(
    z.object(
      Object.fromEntries(kind.fields.filter(({ derived }) => !derived).map(({ name, schema }) => [name, schema])),
    ),
    "input",
  );
  return `
/** The inputs of {@link ${kind.name}}. */
export interface ${kind.name}Args {
${membersOf(args, { wrap: asInput })}
}

${docComment(kind.description)}export class ${kind.name} extends CharterResource {
${outputsOf(kind).join("\n")}

constructor(name: string, args${args.required?.length ? "" : "?"}: ${kind.name}Args, opts?: pulumi.CustomResourceOptions) {
super(kindNamed("${kind.name}"), name, args, opts);
}
}
`;
}

/** The resource classes, as text by path. */
export function classFiles(): Record<string, string> {
  const files = Object.entries(areas).map(([area, kinds]): [string, string] => [
    `sdk/resources/${area}.ts`,
    kinds.length > 0 ? IMPORTS + kinds.map(classOf).join("") : "export {};",
  ]);
  const index = Object.keys(areas).map((area) => `export * from "./${area}";`);
  return { ...Object.fromEntries(files), "sdk/resources/index.ts": index.join("\n") };
}
