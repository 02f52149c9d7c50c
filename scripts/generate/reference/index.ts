import { areas as dataAreas } from "../../../resources/data";
import { areas as operationAreas } from "../../../resources/operations";
import type { Call } from "../../../provider/call";
import { type Field, type Kind } from "../../../provider/kind";
import { areas as kindAreas } from "../../../resources";
import { jsonSchemaOf } from "../types";
import { commandsPage } from "./commands";
import { dataFilesPage } from "./data-files";
import { code, inputItem, needs, outputItem, shortType } from "./members";
import { routesPage } from "./routes";
import { rulesPage } from "./rules";

/** Described once, on the first page. */
const COMMON = ["connection", "adopt", "org"];

const paragraphs = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join("\n\n");
const defaultsOf = (fields: Field[]): Record<string, unknown> =>
  Object.fromEntries(fields.map((each) => [each.name, each.default]));
const inputList = (fields: Field[], neverReplaced?: string): string =>
  fields
    .filter(({ name }) => !COMMON.includes(name))
    .map((field) => inputItem(field, neverReplaced))
    .join("\n");

function kindSection(kind: Kind): string {
  const outputs = [
    ...Object.entries(kind.outputs ?? {}).map(([name, schema]) => outputItem(name, schema)),
    ...(kind.idOutput && !kind.outputs?.[kind.idOutput]
      ? [`- ${code(kind.idOutput)} (\`number\`): The server's id.`]
      : []),
  ];
  return paragraphs(
    `## ${kind.name}`,
    kind.description,
    needs(kind.access(defaultsOf(kind.fields))),
    inputList(kind.fields, kind.neverReplaced),
    outputs.length > 0 && `Outputs, besides the inputs:\n\n${outputs.join("\n")}`,
  );
}

function callSection(call: Call): string {
  const access = typeof call.access === "function" ? call.access(defaultsOf(call.fields)) : call.access;
  const nature =
    call.nature === "operation" ? `${call.destructive ? "A destructive" : "An"} operation` : "A data source";
  const result = call.result ? code(shortType(jsonSchemaOf(call.result, "output"))) : "nothing";
  return paragraphs(
    `## ${call.name}`,
    call.description,
    `${nature} that returns ${result}. ${needs(access)}`,
    inputList(call.fields),
  );
}

interface Page {
  file: string;
  area: string;
  names: string[];
  text: string;
}

function pagesOf<T extends { name: string }>(
  sort: string,
  areas: [string, T[]][],
  section: (item: T) => string,
): Page[] {
  return areas.map(([area, items]) => ({
    file: `${sort.toLowerCase()}/${area}.md`,
    area,
    names: items.map(({ name }) => name),
    text: paragraphs(`# ${sort}: ${area}`, "All take the [common inputs](../README.md).", ...items.map(section)),
  }));
}

function contents(pages: Page[]): string {
  const links = ({ file, names }: Page): string[] => names.map((name) => `[${name}](${file}#${name.toLowerCase()})`);
  return pages.map((page) => `- **${page.area}**:\n  ${links(page).join(",\n  ")}`).join("\n");
}

/** The reference manual, as text by path. */
export async function referenceFiles(): Promise<Record<string, string>> {
  const callAreas = Object.keys({ ...dataAreas, ...operationAreas })
    .sort()
    .map((area): [string, Call[]] => [area, [...(dataAreas[area] ?? []), ...(operationAreas[area] ?? [])]]);
  const resources = pagesOf("Resources", Object.entries(kindAreas), kindSection);
  const functions = pagesOf("Functions", callAreas, callSection);
  const common =
    Object.values(kindAreas)
      .flat()[0]
      ?.fields.filter(({ name }) => COMMON.includes(name)) ?? [];
  const files = {
    "README.md": paragraphs(
      "# Reference",
      "See also the [rules](rules.md), the [commands](commands.md), the [keys of the data files](data-files.md) and the [routes](routes.md).",
      "## Common inputs",
      common.map((field) => inputItem(field)).join("\n"),
      "`adopt` is for resources alone, and `org` for what lies in an organization.",
      "## Resources",
      "Each has its inputs as outputs, and `drifted`: see [how resources behave](../lifecycle.md).",
      contents(resources),
      "## Functions",
      "These are the [data sources and operations](../data-sources.md). The package exports the types of their results.",
      contents(functions),
    ),
    "rules.md": rulesPage(),
    "routes.md": routesPage(),
    "commands.md": await commandsPage(),
    "data-files.md": dataFilesPage(),
    ...Object.fromEntries([...resources, ...functions].map(({ file, text }) => [file, text])),
  };
  return Object.fromEntries(Object.entries(files).map(([file, text]) => [`docs/reference/${file}`, text]));
}
