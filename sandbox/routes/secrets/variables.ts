import { z } from "zod";
import { type Context, type Route, found, refuse, reply, route } from "../../kit";
import {
  type Collection,
  type Entry,
  LARGEST_VALUE,
  checkName,
  checkRoom,
  checkSharing,
  entriesOf,
  findEntry,
  sharing,
  sharingInBody,
} from "./store";

const variable = z.object({
  name: z.string(),
  value: z
    .string()
    .min(1, "A value cannot be empty.")
    .refine((value) => Buffer.byteLength(value) <= LARGEST_VALUE, "A value has at most 48 KB."),
});
const variableChanges = variable.partial();
const sharingChanges = sharing.partial();

function checkFree(all: Record<string, Entry>, name: string): void {
  if (all[name]) throw refuse(409, "Already exists - Variable already exists");
}

/** Unlike a secret's PUT, a variable's PATCH keeps the grants that it does not mention. */
function changedSharing(ctx: Context, entry: Entry): Partial<Entry> {
  if (!entry.visibility) return {};
  const { visibility = entry.visibility, selected_repository_ids } = ctx.body(sharingChanges);
  if (visibility === "selected" && !selected_repository_ids) return { visibility };
  return checkSharing(ctx, { visibility, selected_repository_ids });
}

export function variableRoutes(of: Collection): Route[] {
  return [
    route(`POST ${of.path}`, of.access, (ctx) => {
      const all = entriesOf(ctx, of);
      const body = ctx.body(variable);
      const entry = { name: checkName(body.name), value: body.value, ...sharingInBody(ctx, of), ...ctx.stamps() };
      checkFree(all, entry.name);
      checkRoom(ctx, of);
      all[entry.name] = entry;
      return reply(201, {});
    }),

    route(`PATCH ${of.entryPath}`, of.access, (ctx) => {
      const all = entriesOf(ctx, of);
      const before = found(findEntry(ctx, of));
      const { name = before.name, value = before.value } = ctx.body(variableChanges);
      const after = {
        ...before,
        name: checkName(name),
        value,
        ...changedSharing(ctx, before),
        updated_at: ctx.timestamp(),
      };
      if (after.name !== before.name) checkFree(all, after.name);
      Reflect.deleteProperty(all, before.name);
      all[after.name] = after;
    }),
  ];
}
