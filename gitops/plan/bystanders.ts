import { CharterError } from "../../api/errors";
import { hasUnknown } from "../../provider/compare";
import { handleAt, type Plan } from "./plan";
import type { Step } from "./steps";

/**
 * The unchanged resources of repositories that no step touches. Their objects cannot be the ones that change, so a
 * forecast need not look up all those repositories to rule that out.
 */
export async function bystandersIn(plan: Plan): Promise<Set<Step>> {
  const inRepositories = plan.steps.filter(({ kind }) => kind?.scope === "repository");
  const changing = inRepositories.filter(({ op }) => op !== "same");
  const touched = new Set((await Promise.all(changing.map((step) => placesOf(plan, step)))).flat());
  const isElsewhere = ({ op, stored, after }: Step): boolean => {
    const id = stored?.state.records.repositoryId;
    return op === "same" && id !== undefined && !touched.has(id) && !touched.has(nameOf(after?.inputs.repository));
  };
  return new Set(inRepositories.filter(isElsewhere));
}

function nameOf(repository: unknown): string {
  return String(repository).toLowerCase().replace(/^.*\//, "");
}

/** The ids and names of the repositories in which a step acts. */
async function placesOf(plan: Plan, step: Step): Promise<(string | number | undefined)[]> {
  const { before, after, stored, op } = step;
  const known = [
    stored?.state.records.repositoryId,
    nameOf(before?.inputs.repository),
    nameOf(after?.inputs.repository),
  ];
  const handle = op === "update" ? undefined : handleAt(plan, step, after);
  if (!handle || hasUnknown([handle.inputs.repository, handle.inputs.org, handle.connection])) return known;
  try {
    const { id, name } = (await handle.open()).repository;
    return [...known, id, nameOf(name)];
  } catch (error) {
    // The forecast meets this error again, and reports it.
    if (!(error instanceof CharterError)) throw error;
    return known;
  }
}
