import type { Context } from "../../context";
import type { Props } from "../../fields";
import { dependants, inEffect, isSet, pick, type Setting } from "./definition";

/** What each field was before the program first declared it, or `null` where it was not in effect. */
export function before({ memo }: Pick<Context, "memo">): Props {
  return (memo.before ?? {}) as Props;
}

/** The fields whose original values must be saved now. Changing a policy can clear its lists, so those count too. */
export function unremembered(setting: Setting, declared: string[], context: Context): string[] {
  const known = before(context);
  return [...declared, ...dependants(setting, declared)].filter((name) => !(name in known) && !context.isSecret(name));
}

export async function remember(names: string[], live: Props, context: Context): Promise<void> {
  const noted = Object.fromEntries(names.map((name) => [name, live[name] ?? null]));
  // Ids survive a rename.
  if (noted.repositories) noted.repositories = await context.repositories.ids(noted.repositories as string[]);
  const kept = Object.keys(before(context)).filter((name) => !context.isSecret(name));
  context.memo.before = { ...Object.fromEntries(kept.map((name) => [name, before(context)[name]])), ...noted };
}

/** The fields whose earlier value is unknown, as they were not in effect. */
export function unseen(names: string[], context: Context): string[] {
  return names.filter((name) => before(context)[name] === null && !context.isSecret(name));
}

/** Fields that left the program while their policy hid them. They are restored once it shows them again. */
export function owed({ memo }: Context): string[] {
  return (memo.owed ?? []) as string[];
}

export function owe(names: string[], context: Context): void {
  const known = Object.keys(pick(before(context), names));
  if (known.length > 0) context.memo.owed = known;
  else delete context.memo.owed;
}

export function forget(names: string[], context: Context): void {
  context.memo.before = Object.fromEntries(Object.entries(before(context)).filter(([name]) => !names.includes(name)));
}

/** The earlier values of `names`, and of the lists that come back into effect with them. */
export async function recall(setting: Setting, names: string[], live: Props, context: Context): Promise<Props> {
  const lost = names.filter((name) => !(name in before(context)));
  if (lost.length > 0) context.announce(`${lost.join(", ")} cannot be restored, as a secret is not remembered.`);
  const returning = dependants(setting, names).filter((name) => !isSet(live[name]));
  const earlier = pick(before(context), [...names, ...returning]);
  if (earlier.repositories) {
    const found = await Promise.all((earlier.repositories as number[]).map((id) => context.repositories.find(id)));
    earlier.repositories = found.flatMap((repository) => (repository ? context.repositories.refOf(repository) : []));
  }
  return pick(inEffect(setting, { ...live, ...earlier }), Object.keys(earlier));
}
