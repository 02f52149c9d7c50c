// Finds what several objects have in common.

/** Values as JSON text, by a key that says where each belongs. */
export type Values = Map<string, string>;

/** The keys that every member has, each with the value that most of them give it, if more than half do. */
export function commonValues(members: Values[]): Values {
  const common: Values = new Map();
  for (const key of members[0]?.keys() ?? []) {
    const counts = new Map<string | undefined, number>();
    for (const member of members) counts.set(member.get(key), (counts.get(member.get(key)) ?? 0) + 1);
    const [usual] = [...counts].find(([, count]) => count > members.length / 2) ?? [];
    if (usual !== undefined && !counts.has(undefined)) common.set(key, usual);
  }
  return common;
}

export function without(values: Values, inherited: Values): Values {
  return new Map([...values].filter(([key, value]) => inherited.get(key) !== value));
}
