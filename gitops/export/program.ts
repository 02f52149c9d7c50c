import type { Props } from "../../provider/fields";
import type { Kind } from "../../provider/kind";
import { areas } from "../../resources";
import type { Files } from "../project/scaffold";
import { Code, literal, members } from "./literal";
import type { Named } from "./names";

export function configKey({ identifier }: Named, input: string): string {
  return `${identifier}-${input}`;
}

/** The program's files: one for each area that has objects. */
export async function programFiles(org: string, resources: Named[]): Promise<Files> {
  const program = new Program(resources);
  const used = Object.keys(areas).filter((area) => resources.some(({ item }) => areaOf(item.kind) === area));
  const drafts = {
    "index.ts": used.length > 0 ? used.map((area) => `import "./${area}";`).join("\n") : "export {};",
    "existing.ts":
      "// Spread into each resource. Once `pulumi up` has taken the objects over, `adopt` can be false.\n" +
      `export const existing = { org: ${literal(org)}, adopt: true };`,
    ...Object.fromEntries(used.map((area) => [`${area}.ts`, program.file(area)])),
  };
  const { format } = await import("prettier");
  const files = Object.entries(drafts).map(async ([name, text]) => [
    name,
    await format(text, { parser: "typescript" }),
  ]);
  return Object.fromEntries(await Promise.all(files)) as Files;
}

function areaOf(kind: Kind): string | undefined {
  return Object.keys(areas).find((area) => areas[area]?.includes(kind));
}

class Program {
  private readonly byId = new Map<string, Named>();
  private readonly referenced: Set<Named>;

  constructor(private readonly resources: Named[]) {
    for (const resource of resources) {
      const { kind, id } = resource.item;
      if (id !== undefined) this.byId.set(`${kind.name} ${id}`, resource);
    }
    this.referenced = new Set(resources.flatMap((resource) => this.targetsOf(resource)));
  }

  file(area: string): string {
    const ordered = new Set<Named>();
    const imports = new Set<string>();
    const add = (resource: Named): void => {
      const home = areaOf(resource.item.kind) ?? "";
      if (home !== area) imports.add(`import { ${resource.identifier} } from "./${home}";`);
      else ordered.add(resource);
    };
    for (const resource of this.resources.filter(({ item }) => areaOf(item.kind) === area)) {
      for (const each of [...this.targetsOf(resource), resource]) add(each);
    }
    const head = ['import * as charter from "pulumi-charter";', 'import { existing } from "./existing";', ...imports];
    return [head.join("\n"), ...[...ordered].map((resource) => this.declaration(resource))].join("\n\n");
  }

  private targetsOf({ item, inputs }: Named): Named[] {
    return item.kind.fields.flatMap(({ name, references }) =>
      [inputs[name]].flat().flatMap((id) => this.target(references, id) ?? []),
    );
  }

  private target(kind: string | undefined, id: unknown): Named | undefined {
    return typeof id === "number" || typeof id === "string" ? this.byId.get(`${kind ?? ""} ${id}`) : undefined;
  }

  private declaration(resource: Named): string {
    const { item, inputs, hidden, name, identifier, protect } = resource;
    const entries = item.kind.fields.map(({ name: input, references }): [string, unknown] => [
      input,
      hidden.includes(input) ? secretOf(resource, input) : this.linked(references, inputs[input]),
    ]);
    const args = [
      item.kind.scope === "instance" ? "adopt: existing.adopt" : "...existing",
      ...members([["repository", item.repository?.name], ...entries]),
    ];
    const binding = this.referenced.has(resource) ? `export const ${identifier} = ` : "";
    const options = protect ? ", { protect: true }" : "";
    return `${binding}new charter.${item.kind.name}(${literal(name)}, {\n${args.join(",\n")}}${options});`;
  }

  /** The id of an object that the program does not declare, such as a built-in one, stays a number. */
  private linked(kind: string | undefined, value: unknown): unknown {
    if (Array.isArray(value)) return value.map((each) => this.linked(kind, each));
    const target = this.target(kind, value);
    if (!target) return value;
    const output = typeof value === "number" ? (target.item.kind.idOutput ?? "id.apply(Number)") : "id";
    return new Code(`${target.identifier}.${output}`);
  }
}

function secretOf(resource: Named, input: string): Code {
  const { item, inputs, hidden } = resource;
  const identity = item.kind.fields.filter((field) => field.identity && !hidden.includes(field.name));
  const of: Props = {
    org: item.kind.scope === "instance" ? undefined : new Code("existing.org"),
    repository: item.repository?.name,
    ...Object.fromEntries(identity.map(({ name }) => [name, inputs[name]])),
  };
  const value = inputs[input];
  const json = typeof value !== "string";
  const isTextList = Array.isArray(value) && value.every((each) => typeof each === "string");
  const type = json ? `<${isTextList ? "string[]" : "never"}>` : "";
  const live = members(Object.entries({ kind: item.kind.name, input, of, id: item.id, json: json || undefined }));
  return new Code(`charter.secretOrLive${type}(${literal(configKey(resource, input))}, { ${live.join(", ")} })`);
}
