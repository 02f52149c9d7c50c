import { layoutOf, type Place } from "../../../datafiles";
import { keysOf } from "../../../datafiles/places";
import { areas, kinds } from "../../../resources";

function linkTo({ kind }: Place): string {
  const [area] = Object.entries(areas).find(([, members]) => members.includes(kind)) ?? [];
  return `[${kind.name}](resources/${area ?? ""}.md#${kind.name.toLowerCase()})`;
}

function itemsOf(places: Place[], indent = ""): string[] {
  return places
    .toSorted((a, b) => (a.key < b.key ? -1 : 1))
    .flatMap((place) => {
      const keys = keysOf(place).map((key) => `\`${key}\``);
      const by = place.nameField ? `, by \`${place.nameField.name}\`` : "";
      return [`${indent}- ${keys.join(", ")}: ${linkTo(place)}${by}`, ...itemsOf(place.children, `${indent}  `)];
    });
}

export function dataFilesPage(): string {
  const { inOrgFile, folders } = layoutOf(kinds);
  return [
    "# Keys of the data files",
    "[Data files](../data-files.md) explains how each is written.",
    `## org.yaml\n\n${itemsOf(inOrgFile).join("\n")}`,
    ...folders.map(
      (place) => `## ${place.key}/\n\nThe inputs of ${linkTo(place)}, and:\n\n${itemsOf(place.children).join("\n")}`,
    ),
  ].join("\n\n");
}
