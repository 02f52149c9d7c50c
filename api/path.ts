import { CharterError } from "./errors";

/** A path whose slashes are separators, such as that of a file. */
export interface Segments {
  segments: string[];
}

export function segments(text: string): Segments {
  return { segments: text.split("/") };
}

/** Builds a URL path in which every interpolated value stays one segment: path`/orgs/${org}/hooks`. */
export function path(literals: TemplateStringsArray, ...values: (string | number | Segments)[]): string {
  const encoded = values.map((value) =>
    typeof value === "object" ? value.segments.map(encodeSegment).join("/") : encodeSegment(String(value)),
  );
  return String.raw({ raw: literals }, ...encoded);
}

function encodeSegment(text: string): string {
  // URL parsers resolve these even when they are percent-encoded.
  if (text === "" || text === "." || text === "..") throw new CharterError(`"${text}" cannot be part of a URL path.`);
  return encodeURIComponent(text);
}

type QueryValue = string | number | boolean;
export type Query = Record<string, QueryValue | readonly QueryValue[] | undefined>;

/** A list repeats its key: name it `key[]`, or join the list, as the operation wants. */
export function withQuery(address: string, query: Query = {}): URL {
  const url = new URL(address);
  for (const [key, value] of Object.entries(query)) {
    for (const item of [value ?? []].flat()) url.searchParams.append(key, String(item));
  }
  return url;
}
