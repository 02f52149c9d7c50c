import { parseItems } from "../api/client";
import type { Reply } from "../api/request";
import type { Context } from "./context";
import type { RepositoryRef } from "./fields";
import type { Observed } from "./kind";
import { markPartial } from "./recorder";
import { repositoryReply, type Repository } from "./repositories";
import { sightOf } from "./sight";

/** A list of selected repositories, as far as the credential sees it. */
export interface Selection {
  seen: Repository[];
  /** Why the list may be incomplete. */
  hidden?: string;
}

export const NO_SELECTION: Selection = { seen: [] };

/** `list` is the path that ends in `/repositories`. */
export async function readSelection(list: string, context: Context): Promise<Selection> {
  const selection = await readVisible(list, context);
  const { hidden: reason } = selection;
  if (reason)
    markPartial(context.api, { path: list, label: "lists of selected repositories", owner: context.org, reason });
  return selection;
}

async function readVisible(list: string, context: Context): Promise<Selection> {
  const pages = await context.api.pages(list, { key: "repositories" });
  const seen = parseItems(pages, repositoryReply);
  const sight = await sightOf(context);
  if (sight.is === "partial") return { seen, hidden: sight.why };
  const { total = 0 } = pages;
  const isShort = sight.is === "unknown" && total > seen.length;
  return isShort ? { seen, hidden: `The credential sees only ${seen.length} of its ${total} repositories.` } : { seen };
}

/**
 * The list, with the program's names or ids. A declared repository that the credential cannot see is assumed to be in
 * it.
 */
export async function spellSelection(
  { seen, hidden }: Selection,
  declared: readonly RepositoryRef[] = [],
  { repositories }: Context,
): Promise<RepositoryRef[]> {
  const named = await repositories.spell(seen, declared);
  if (!hidden) return named;
  const found = await Promise.all(declared.map((ref) => repositories.find(ref)));
  return [...declared.filter((_, index) => !found[index]), ...named];
}

export function uncheckedIn({ hidden }: Selection): Pick<Observed, "unchecked"> {
  return hidden ? { unchecked: { repositories: hidden } } : {};
}

/**
 * If part of the list may be hidden, this adds and removes single entries, so that hidden ones stay. Returns the server's
 * time of the last write, if there was one.
 */
export async function writeSelection(list: string, ids: number[], context: Context): Promise<number | undefined> {
  const { api, announce } = context;
  const { seen, hidden } = (await sightOf(context)).is === "full" ? NO_SELECTION : await readSelection(list, context);
  if (!hidden) return (await api.put(list, { selected_repository_ids: ids })).date;
  let last: Reply | undefined;
  const held = seen.map(({ id }) => id);
  for (const id of ids) if (!held.includes(id)) last = await api.put(`${list}/${id}`);
  for (const id of held) if (!ids.includes(id)) last = await api.delete(`${list}/${id}`);
  const left = `The others were left as they are.${await notRevoked(context)}`;
  announce(`warning: repositories may hold more than is declared. ${hidden} ${left}`);
  return last?.date;
}

/** Names the removals that could not be made. It only warns, because a deleted repository looks like a hidden one. */
async function notRevoked({ asDeclared, repositories }: Context): Promise<string> {
  const before = (asDeclared?.repositories ?? []) as RepositoryRef[];
  const found = await Promise.all(before.map((ref) => repositories.find(ref)));
  const unseen = before.filter((_, index) => !found[index]).map((ref) => `"${ref}"`);
  return unseen.length > 0 ? ` Not taken out, as the credential cannot see it: ${unseen.join(", ")}.` : "";
}
