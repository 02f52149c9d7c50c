import { ApiError } from "../../api/errors";
import type { Props } from "../fields";
import type { Kind } from "../kind";

type Members<Inputs, Facts, Names extends keyof Kind> = Required<Pick<Kind<Inputs, Facts>, Names>>;

/**
 * The writes of an object that the API cannot edit, and that cannot exist twice: an update deletes it and creates it again.
 * Inputs that the program leaves out keep their live values.
 */
export function recreatedOnChange<Inputs extends Props, Facts>(
  writes: Members<Inputs, Facts, "create" | "remove">,
): Members<Inputs, Facts, "create" | "update" | "remove" | "keepsOmitted"> {
  const create: typeof writes.create = async (inputs, context) => {
    const declared = Object.entries(inputs).filter(([, value]) => value !== undefined);
    await writes.create({ ...(context.memo.kept as Inputs), ...Object.fromEntries(declared) }, context);
    delete context.memo.kept;
  };
  return {
    keepsOmitted: "all",
    create,
    remove: writes.remove,
    async update(inputs, { changed, previous, live }, context) {
      if ([...changed].every((name) => inputs[name] === undefined)) return;
      const kept = Object.entries(live.values).filter(([name, value]) => inputs[name] === undefined && value != null);
      // A retry finds nothing to read them from. Text that has just left the program may have been a secret.
      context.memo.kept = Object.fromEntries(
        kept.filter(([name, value]) => typeof value !== "string" || previous?.[name] === undefined),
      );
      await writes.remove(inputs, live, context);
      await create({ ...inputs, ...Object.fromEntries(kept) }, context).catch((error: unknown) => {
        if (!(error instanceof ApiError && error.unclear)) {
          context.announce("warning: it was deleted for this change, and is missing until an `up` creates it again.");
        }
        throw error;
      });
    },
  };
}
