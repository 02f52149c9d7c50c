import { refuse } from "./reply";

export interface PageOptions {
  /** A larger `per_page` is cut down without an error. Default: 100. */
  max?: number;
  /** The size when none is asked for. Default: 30. */
  size?: number;
  /**
   * Page by opaque cursor. `true` uses `after` and `before`; a name, such as `cursor`, uses that one parameter.
   */
  cursor?: true | string;
}

export interface Page<T> {
  items: T[];
  /** The query parameters that lead to other pages, by relation. */
  links: [relation: string, parameter: string, value: string][];
}

/** `shift` moves every page but the first, as if the list had changed since the page before was read. */
export function paginate<T>(items: readonly T[], query: URLSearchParams, options: PageOptions, shift: number): Page<T> {
  const size = Math.min(positive(query.get("per_page")) ?? options.size ?? 30, options.max ?? 100);
  const { start, end, links } = options.cursor
    ? byCursor(items.length, size, query, options.cursor)
    : byNumber(items.length, size, positive(query.get("page")) ?? 1);
  const moved = start > 0 ? shift : 0;
  return { items: items.slice(Math.max(0, start + moved), end + moved), links };
}

interface Window {
  start: number;
  end: number;
  links: Page<unknown>["links"];
}

function byNumber(count: number, size: number, page: number): Window {
  const last = Math.ceil(count / size);
  const links: Window["links"] = [];
  if (page > 1) links.push(["prev", "page", String(page - 1)]);
  if (page < last) links.push(["next", "page", String(page + 1)], ["last", "page", String(last)]);
  if (page > 1) links.push(["first", "page", "1"]);
  return { start: (page - 1) * size, end: page * size, links };
}

function byCursor(count: number, size: number, query: URLSearchParams, cursor: true | string): Window {
  const forward = cursor === true ? "after" : cursor;
  const before = cursor === true ? decodeCursor(query.get("before")) : undefined;
  const start = before === undefined ? (decodeCursor(query.get(forward)) ?? 0) : Math.max(0, before - size);
  const end = before ?? start + size;
  const links: Window["links"] = [];
  if (end < count) links.push(["next", forward, encodeCursor(end)]);
  if (start > 0 && cursor === true) links.push(["prev", "before", encodeCursor(start)]);
  return { start, end, links };
}

function encodeCursor(position: number): string {
  return Buffer.from(`cursor:${position}`).toString("base64");
}

function decodeCursor(cursor: string | null): number | undefined {
  if (!cursor) return undefined;
  const position = /^cursor:(\d+)$/.exec(Buffer.from(cursor, "base64").toString())?.[1];
  if (position === undefined) throw refuse(400, `"${cursor}" is not a cursor. Take it from the Link header.`);
  return Number(position);
}

function positive(text: string | null): number | undefined {
  return text !== null && /^[1-9]\d{0,8}$/.test(text) ? Number(text) : undefined;
}

export function linkHeader(url: string, query: URLSearchParams, links: Page<unknown>["links"]): string {
  const parts = links.map(([relation, parameter, value]) => {
    const next = new URLSearchParams(query);
    if (parameter === "after" || parameter === "before") ["after", "before"].forEach((name) => next.delete(name));
    next.set(parameter, value);
    return `<${url}?${next.toString()}>; rel="${relation}"`;
  });
  return parts.join(", ");
}
