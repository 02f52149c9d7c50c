import { z } from "zod";
import { type Context, type Intake, STAMPS, WITHHELD, environmentsOf, found, intake } from "../../kit";
import { copy } from "../../model/copy";
import { recordedSelection } from "../selection";
import { type Collection, entriesOf, findEntry, scopeOf, visibility } from "./store";

const recorded = z.object({
  name: z.string().toUpperCase(),
  value: z.string().default(WITHHELD),
  visibility: visibility.optional(),
  ...STAMPS,
});

const environmentNames = (ctx: Context): string[] => environmentsOf(ctx).map(({ name }) => name);

export function entriesIntake(of: Collection): Intake {
  return intake(
    z.object({ [of.noun]: z.array(recorded) }),
    (ctx, reply) => {
      for (const entry of reply[of.noun] ?? []) {
        const value = of.noun === "secrets" ? WITHHELD : entry.value;
        entriesOf(ctx, of)[entry.name] = { ...entry, value, repositoryIds: entry.visibility && [] };
      }
    },
    of.level === "environment" ? { each: environmentNames } : {},
  );
}

export function grantsIntake(of: Collection): Intake {
  return intake(recordedSelection, (ctx, ids) => {
    found(findEntry(ctx, of)).repositoryIds = ids;
  });
}

/** With the id of the server's key, the copy accepts a value that was sealed for the server. */
export function publicKeyIntake(of: Collection): Intake {
  return intake(
    z.object({ key_id: z.coerce.string() }),
    (ctx, { key_id }) => {
      ctx.state(copy).keyIds[scopeOf(ctx, of)] = key_id;
    },
    { detail: true },
  );
}
