import { z } from "zod";
import { areas as dataAreas } from "../../resources/data";
import { areas as operationAreas } from "../../resources/operations";
import type { Call } from "../../provider/call";
import { asInput, docComment, jsonSchemaOf, membersOf, typeOf, type JsonSchema } from "./types";

/** The result types that have a name, each declared once. */
class NamedTypes {
  private readonly members = new Map<string, string>();

  /** The type of a result, in which each named object is a reference with this prefix. */
  typeOf(schema: z.ZodType, prefix: string): string {
    return typeOf(this.hoist(jsonSchemaOf(schema, "output"), prefix) as JsonSchema);
  }

  get declarations(): string {
    const names = [...this.members.keys()].sort();
    return names.map((name) => `export interface ${name} {\n${this.members.get(name)}\n}\n`).join("\n") || "export {};";
  }

  private hoist(node: unknown, prefix: string): unknown {
    if (Array.isArray(node)) return node.map((item) => this.hoist(item, prefix));
    if (typeof node !== "object" || node === null) return node;
    const { title, description } = node as JsonSchema;
    const isNamed = typeof title === "string";
    const parts = Object.entries(node).map(([key, part]) => [key, this.hoist(part, isNamed ? "" : prefix)] as const);
    if (!isNamed) return Object.fromEntries(parts);
    const members = membersOf(Object.fromEntries(parts));
    if ((this.members.get(title) ?? members) !== members) throw new Error(`Two result types are named ${title}.`);
    this.members.set(title, members);
    return { type: prefix + title, description };
  }
}

const IN_A_PREVIEW = "An operation: it throws in a Pulumi preview.";

function functionsOf(call: Call, types: NamedTypes): string {
  const { name, nature, secrets } = call;
  const Name = name.charAt(0).toUpperCase() + name.slice(1);
  const args = jsonSchemaOf(z.object(Object.fromEntries(call.fields.map((each) => [each.name, each.schema]))), "input");
  const parameter = args.required?.length ? "args" : "args?";
  const result = call.result ? types.typeOf(call.result, "results.") : "void";
  const found = `${nature === "operation" ? "operation" : "dataSource"}("${name}")`;
  const description = nature === "operation" ? `${call.description}\n\n${IN_A_PREVIEW}` : call.description;
  const plain = `
/** The arguments of {@link ${name}}. */
export interface ${Name}Args {
${membersOf(args)}
}

${docComment(description)}export function ${name}(${parameter}: ${Name}Args): Promise<${result}> {
return callInProgram(${found}, args);
}
`;
  if (nature === "operation" && !secrets) return plain;
  const holdsSecret = secrets !== undefined || call.fields.some((field) => field.holdsSecret);
  const secrecy = secrets ? ` The result is a secret, as it holds \`${secrets.join("` and `")}\`.` : "";
  return `${plain}
/** The arguments of {@link ${name}Output}. */
export interface ${Name}OutputArgs {
${membersOf(args, { wrap: asInput })}
}

${docComment(`${description}\n\nAs {@link ${name}}, with Pulumi inputs and an output.${secrecy}`)}export function ${name}Output(${parameter}: ${Name}OutputArgs): pulumi.Output<${result}> {
return callForOutput(${found}, args${holdsSecret ? ", { holdsSecret: true }" : ""});
}
`;
}

function importsFor(text: string): string {
  const runners = ["callForOutput", "callInProgram"].filter((name) => text.includes(`${name}(`));
  const finders = ["dataSource", "operation"].filter((name) => text.includes(`(${name}("`));
  const lines = [
    text.includes("pulumi.Output<") && 'import type * as pulumi from "@pulumi/pulumi";',
    `import { ${runners.join(", ")} } from "../../provider/program/call";`,
    `import { ${finders.join(", ")} } from "../calls";`,
    /\bresults\.[A-Z]/.test(text) && 'import type * as results from "./results";',
  ];
  return `${lines.filter(Boolean).join("\n")}\n`;
}

/** The data sources and operations, as text by path. */
export function functionFiles(): Record<string, string> {
  const types = new NamedTypes();
  const areas = Object.keys({ ...dataAreas, ...operationAreas }).sort();
  const files = areas.map((area): [string, string] => {
    const calls = [...(dataAreas[area] ?? []), ...(operationAreas[area] ?? [])];
    const text = calls.map((call) => functionsOf(call, types)).join("");
    return [`sdk/functions/${area}.ts`, text ? importsFor(text) + text : "export {};"];
  });
  const modules = ["../extras", ...[...areas, "results"].map((name) => `./${name}`)];
  return {
    ...Object.fromEntries(files),
    "sdk/functions/results.ts": types.declarations,
    "sdk/functions/index.ts": modules.map((name) => `export * from "${name}";`).join("\n"),
  };
}
