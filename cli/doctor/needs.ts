import type { Access } from "../../provider/access";
import { Context } from "../../provider/context";
import type { Props } from "../../provider/fields";
import { listingsOf, type Scope } from "../../provider/inventory";
import type { Kind } from "../../provider/kind";
import { rebind } from "../../provider/place";
import type { Session } from "../../provider/session";
import { Subject } from "../../provider/subject";
import type { StackResource } from "../stacks";

/** What one kind asks of the credential. A kind whose inputs change that, as `family` does, has several. */
export interface Need {
  kind: Kind;
  /** The kind's name, with its variant if that is not the first. */
  label: string;
  access: Access;
  /** It looks repositories up by name. */
  namesRepositories: boolean;
  /** Reads as a refresh would, and gives the reason if that fails. Absent where there is nothing to read. */
  read?: () => Promise<Refused | undefined>;
}

export interface Refused {
  error: unknown;
  reason: string;
}

/** One resource stands for all that need the same. */
export function needsOfResources(session: Session, resources: StackResource[]): Need[] {
  const needs = resources.map(({ kind, state, identified }): Need => {
    const subject = new Subject(session, kind, state.inputs, state.options);
    const read = (): Promise<Refused | undefined> =>
      attempt(subject, async () =>
        kind.find(state.inputs, await subject.open(rebind(kind, state.place, subject.settings), state)),
      );
    const namesRepositories = kind.scope === "repository" || state.inputs.repositories !== undefined;
    return { ...asked(kind, state.inputs), namesRepositories, read: identified ? read : undefined };
  });
  return distinct(needs);
}

/** The kinds of repositories are tried on the first. */
export function needsOfScope(session: Session, scope: Scope): Need[] {
  const listings = listingsOf({ ...scope, repositories: scope.repositories.slice(0, 1) });
  const needs = scope.kinds.flatMap((kind) =>
    (kind.variants ?? [{}]).map((variant, index): Need => {
      const listing = listings.filter((each) => each.kind === kind)[index];
      const context = new Context(session, { org: scope.org, repository: listing?.repository });
      const read = (): Promise<Refused | undefined> =>
        attempt(new Subject(session, kind, variant), async () => kind.list?.(context, variant, false));
      const namesRepositories = kind.fields.some(({ name }) => name === "repository" || name === "repositories");
      return { ...asked(kind, variant), namesRepositories, read: listing && read };
    }),
  );
  return distinct(needs);
}

function asked(kind: Kind, inputs: Props): Pick<Need, "kind" | "label" | "access"> {
  const variant = kind.variants
    ?.slice(1)
    .find((each) => Object.keys(each).every((name) => each[name] === inputs[name]));
  return { kind, label: [kind.name, ...Object.values(variant ?? {})].join("/"), access: kind.access(inputs) };
}

async function attempt(subject: Subject, read: () => Promise<unknown>): Promise<Refused | undefined> {
  try {
    await read();
    return undefined;
  } catch (error) {
    return { error, reason: subject.reasonFor("read", error) };
  }
}

function distinct(needs: Need[]): Need[] {
  const byAccess = new Map<string, Need>();
  for (const need of needs) {
    const key = JSON.stringify([need.kind.name, need.access]);
    const { read = need.read, namesRepositories } = byAccess.get(key) ?? need;
    byAccess.set(key, { ...need, read, namesRepositories: namesRepositories || need.namesRepositories });
  }
  return [...byAccess.values()];
}
