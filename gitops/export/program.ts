import type { Props } from "../../provider/fields";
import type { Kind } from "../../provider/kind";
import { areas } from "../../resources";
import type { Files } from "../project/scaffold";
import { Links } from "./links";
import { Call, Code, layOut, Members } from "./literal";
import type { Named } from "./names";

export function configKey({ identifier }: Named, input: string): string {
  return `${identifier}-${input}`;
}

/** The program's files: one for each area that has objects. */
export function programFiles(org: string, resources: Named[]): Files {
  const program = new Program(resources);
  const used = Object.keys(areas).filter((area) => resources.some(({ item }) => areaOf(item.kind) === area));
  const drafts = {
    "index.ts": used.length > 0 ? used.map((area) => `import "./${area}";`).join("\n") : "export {};",
    "existing.ts":
      "// Spread into each resource. Once `pulumi up` has taken the objects over, `adopt` can be false.\n" +
      layOut("export const existing = ", new Members(Object.entries({ org, adopt: true })), ";"),
    ...Object.fromEntries(used.map((area) => [`${area}.ts`, program.file(area)])),
  };
  return Object.fromEntries(Object.entries(drafts).map(([name, text]) => [name, `${text}\n`]));
}

function areaOf(kind: Kind): string | undefined {
  return Object.keys(areas).find((area) => areas[area]?.includes(kind));
}

class Program {
  private readonly links: Links;

  constructor(private readonly resources: Named[]) {
    this.links = new Links(resources);
  }

  file(area: string): string {
    const ordered = new Set<Named>();
    const imports = new Set<string>();
    const visited = new Set<Named>();
    const add = (resource: Named): void => {
      if (visited.has(resource)) return;
      visited.add(resource);
      const home = areaOf(resource.item.kind) ?? "";
      if (home !== area) {
        imports.add(`import { ${resource.identifier} } from "./${home}";`);
        return;
      }
      this.links.targetsOf(resource).forEach(add);
      ordered.add(resource);
    };
    this.resources.filter(({ item }) => areaOf(item.kind) === area).forEach(add);
    const head = ['import * as charter from "pulumi-charter";', 'import { existing } from "./existing";', ...imports];
    return [head.join("\n"), ...[...ordered].map((resource) => this.declaration(resource))].join("\n\n");
  }

  private declaration(resource: Named): string {
    const { item, hidden, name, identifier, protect } = resource;
    const { repository, ...inputs } = this.links.inputsOf(resource);
    const entries = item.kind.fields.map(({ name: input }): [string, unknown] => [
      input,
      hidden.includes(input) ? secretOf(resource, input) : inputs[input],
    ]);
    const shared = new Code(item.kind.scope === "instance" ? "adopt: existing.adopt" : "...existing");
    const args = new Members([shared, ["repository", repository], ...entries], true);
    const binding = this.links.isReferenced(resource) ? `export const ${identifier} = ` : "";
    const dependsOn = this.links.dependsOn(resource).map((target) => new Code(target.identifier));
    const given = { dependsOn: dependsOn.length > 0 ? dependsOn : undefined, protect: protect || undefined };
    const options = given.dependsOn || given.protect ? [given] : [];
    return layOut(binding, new Call(`new charter.${item.kind.name}`, [name, args, ...options]), ";");
  }
}

function secretOf(resource: Named, input: string): Call {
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
  const live = Object.entries({ kind: item.kind.name, input, of, id: item.id, json: json || undefined });
  return new Call(`charter.secretOrLive${type}`, [configKey(resource, input), new Members(live)]);
}
