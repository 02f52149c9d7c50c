import type { Props } from "../../provider/fields";
import { isRepository } from "../../provider/referent";
import type { Files } from "../project/scaffold";
import { commonValues, type Values } from "./common-values";
import { groupsByModule, repositoryInput, repositoryOf, type Group } from "./layout";
import { Links } from "./links";
import { Call, Code, layOut, Members } from "./literal";
import type { Named } from "./names";
import type { LeftOut } from "./select";

/** An export in one format. */
export interface Draft {
  files: Files;
  /** Under the names that they get in the stack. */
  resources: Named[];
  /** The texts that it takes from secret config, by key. */
  secrets: Map<string, string>;
  /** It cannot run until those are set. */
  needsConfig: boolean;
  /** Whether a component declares the resources. */
  hasParent: boolean;
  /** What the format cannot declare. */
  leftOut: LeftOut[];
}

const USUAL = "usualRepository";
const MIN_USUAL = 3;
const IMPORT = 'import * as charter from "pulumi-charter";';

export function programDraft(org: string, resources: Named[]): Draft {
  const secrets = resources.flatMap((resource) =>
    resource.hidden.map((input): [string, string] => {
      const value = resource.inputs[input];
      return [configKey(resource, input), typeof value === "string" ? value : JSON.stringify(value)];
    }),
  );
  const files = new Program(resources).files(org);
  return { files, resources, secrets: new Map(secrets), needsConfig: false, hasParent: false, leftOut: [] };
}

function configKey({ identifier }: Named, input: string): string {
  return `${identifier}-${input}`;
}

function plainValues({ inputs, hidden }: Named): Values {
  const plain = Object.entries(inputs).filter(([input, value]) => !hidden.includes(input) && typeof value !== "object");
  return new Map(plain.map(([input, value]) => [input, JSON.stringify(value)]));
}

class Program {
  private readonly links: Links;
  private readonly modules: Map<string, Group[]>;
  private readonly homes = new Map<Named, { module: string; group: Group }>();
  /** What most repositories have. */
  private readonly usual: Values;

  constructor(resources: Named[]) {
    this.links = new Links(resources);
    this.modules = groupsByModule(resources, this.links);
    const groups = [...this.modules].flatMap(([module, held]) => held.map((group) => ({ module, group })));
    for (const home of groups) this.homes.set(home.group[0], home);
    const sorts = [...this.homes.keys()].filter(({ item }) => isRepository(item.kind));
    this.usual = commonValues(sorts.length >= MIN_USUAL ? sorts.map(plainValues) : []);
  }

  files(org: string): Files {
    const names = [...this.modules.keys()];
    const drafts = {
      "index.ts": names.length > 0 ? names.map((module) => `import "./${module}";`).join("\n") : "export {};",
      "existing.ts": [
        "// Spread into each resource. Once `pulumi up` has taken the objects over, `adopt` can be false.\n" +
          layOut("export const existing = ", new Members(Object.entries({ org, adopt: true })), ";"),
        ...this.usualDeclaration(),
      ].join("\n\n"),
      ...Object.fromEntries(names.map((module) => [`${module}.ts`, this.file(module)])),
    };
    return Object.fromEntries(Object.entries(drafts).map(([name, text]) => [name, `${text}\n`]));
  }

  private usualDeclaration(): string[] {
    if (this.usual.size === 0) return [];
    const entries = [...this.usual].map(([input, json]): [string, unknown] => [input, JSON.parse(json)]);
    return [
      `// What most repositories have.\n${layOut(`export const ${USUAL} = `, new Members(entries, true), " as const;")}`,
    ];
  }

  private file(module: string): string {
    const from = (other: string): string => `from "${module.includes("/") ? ".." : "."}/${other}";`;
    const groups = this.modules.get(module) ?? [];
    const ordered = new Set<Group>();
    const imports = new Set<string>();
    const visited = new Set<Named>();
    const add = (resource: Named): void => {
      const home = this.homes.get(resource);
      if (!home || visited.has(resource)) return;
      visited.add(resource);
      if (home.module !== module) return void imports.add(`import { ${resource.identifier} } ${from(home.module)}`);
      this.links.targetsOf(resource).forEach(add);
      ordered.add(home.group);
    };
    for (const [first] of groups) add(first);
    const shared = groups.some(([first]) => this.usualOf(first).size > 0) ? `existing, ${USUAL}` : "existing";
    const head = [IMPORT, `import { ${shared} } ${from("existing")}`, ...imports];
    const declarations = [...ordered].map((group) => (group.length > 1 ? this.loop(group) : this.single(group[0])));
    return [head.join("\n"), ...declarations].join("\n\n");
  }

  private usualOf({ item }: Named): Values {
    return isRepository(item.kind) ? this.usual : new Map<string, string>();
  }

  private single(resource: Named): string {
    const binding = this.links.isReferenced(resource) ? `export const ${resource.identifier} = ` : "";
    return layOut(binding, this.construction(resource, resource.name, repositoryOf(resource)), ";");
  }

  /** Each resource keeps the name that it would have by itself, so that it can leave the loop. */
  private loop(group: Group): string {
    const [first] = group;
    const pairs = group.map((each): [string, string] => [each.name, repositoryOf(each) ?? ""]);
    const tail = first.name.slice(repositoryOf(first)?.length);
    const isRegular = pairs.every(([name, repository]) => name === repository + tail);
    const names = pairs.map(([, repository]) => repository);
    const head = isRegular
      ? layOut("for (const repository of ", names, ") {")
      : layOut("for (const [name, repository] of Object.entries(", new Members(pairs, true), ")) {");
    const name = !isRegular ? "name" : tail === "" ? "repository" : `\`\${repository}${tail}\``;
    return [head, layOut("", this.construction(first, new Code(name), new Code("repository")), ";", "  "), "}"].join(
      "\n",
    );
  }

  private construction(resource: Named, name: string | Code, repository: string | Code | undefined): Call {
    const { item, hidden, protect } = resource;
    const [usual, own, place] = [this.usualOf(resource), plainValues(resource), repositoryInput(item.kind)];
    const inputs = this.links.inputsOf(resource);
    const entries = item.kind.fields
      .filter(({ name: input }) => input !== place && !(usual.has(input) && usual.get(input) === own.get(input)))
      .map(({ name: input }): [string, unknown] => [
        input,
        hidden.includes(input) ? secretOf(resource, input) : inputs[input],
      ]);
    const shared = [item.kind.scope === "instance" ? "adopt: existing.adopt" : "...existing"];
    if (usual.size > 0) shared.push(`...${USUAL}`);
    const isShorthand = repository instanceof Code && repository.text === place;
    const where: Members["entries"][number] = isShorthand ? repository : [place, repository];
    const args = new Members([...shared.map((text) => new Code(text)), where, ...entries], true);
    const dependsOn = this.links.dependsOn(resource).map((target) => new Code(target.identifier));
    const given = { dependsOn: dependsOn.length > 0 ? dependsOn : undefined, protect: protect || undefined };
    const options = given.dependsOn || given.protect ? [given] : [];
    return new Call(`new charter.${item.kind.name}`, [name, args, ...options]);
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
