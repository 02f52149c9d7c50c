import type { Access } from "../../provider/access";
import { Context } from "../../provider/context";
import type { Marks, Props } from "../../provider/fields";
import { variantsIn, type Scope } from "../../provider/inventory";
import type { Kind } from "../../provider/kind";
import { repositories as repositoryReferent } from "../../provider/referent";
import { obstacleIn } from "../../provider/refusal";
import { marksIn } from "../../provider/schema";
import type { Session } from "../../provider/session";
import { ResourceHandle } from "../../provider/handle";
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
  /** With its cause worked out. */
  error: unknown;
  reason: string;
}

/** Resources that need the same access are tested once. */
export function needsOfResources(session: Session, resources: StackResource[]): Need[] {
  const needs = resources.map(({ kind, state, identified }): Need => {
    const handle = new ResourceHandle(session, kind, state.inputs, state.options);
    const read = (): Promise<Refused | undefined> =>
      attempt(
        handle,
        () => handle.reopen(state),
        (context) => kind.find(state.inputs, context),
      );
    const namesRepositories = repositoryInputs(kind).some((name) => state.inputs[name] !== undefined);
    return { ...accessNeeded(kind, state.inputs), namesRepositories, read: identified ? read : undefined };
  });
  return distinct(needs);
}

/** A repository kind is tried on one repository of each visibility, until it applies to one. */
export function needsOfScope(session: Session, { org, kinds, covers, repositories }: Scope): Need[] {
  const samples = [...new Map(repositories.toReversed().map((each) => [each.visibility, each])).values()];
  const needs = kinds.flatMap((kind) =>
    variantsIn({ covers }, kind).map((variant): Need => {
      const places = kind.scope === "repository" ? samples : [undefined];
      const read = async (): Promise<Refused | undefined> => {
        let refused: Refused | undefined;
        for (const repository of places) {
          const open = (): Promise<Context> => Promise.resolve(new Context(session, { org, repository }));
          const handle = new ResourceHandle(session, kind, variant);
          refused = await attempt(handle, open, async (context) => kind.list?.(context, variant, false));
          if (!obstacleIn(refused?.error)) break;
        }
        return refused;
      };
      const namesRepositories = repositoryInputs(kind).length > 0;
      return {
        ...accessNeeded(kind, variant),
        namesRepositories,
        read: kind.list && places.length > 0 ? read : undefined,
      };
    }),
  );
  return distinct(needs);
}

/** The inputs that name repositories, at any depth. */
function repositoryInputs({ fields }: Kind): string[] {
  const refers = ({ refersTo, keysReferTo }: Marks): boolean => [refersTo, keysReferTo].includes(repositoryReferent);
  return fields.filter((field) => marksIn(field).some(refers)).map(({ name }) => name);
}

function accessNeeded(kind: Kind, inputs: Props): Pick<Need, "kind" | "label" | "access"> {
  const variant = kind.variants
    ?.slice(1)
    .find((each) => Object.keys(each).every((name) => each[name] === inputs[name]));
  return { kind, label: [kind.name, ...Object.values(variant ?? {})].join("/"), access: kind.access(inputs) };
}

async function attempt(
  handle: ResourceHandle,
  open: () => Promise<Context>,
  read: (context: Context) => Promise<unknown>,
): Promise<Refused | undefined> {
  let context: Context | undefined;
  try {
    await read((context = await open()));
    return undefined;
  } catch (failure) {
    const error = await handle.explain(failure, false, context);
    return { error, reason: await handle.reasonFor("read", error) };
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
