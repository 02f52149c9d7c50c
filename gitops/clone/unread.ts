import { listed } from "../report/wording";
import { groupBy } from "../report/model";

/** Something that a clone could not read. */
export interface Unread {
  label: string;
  owner: string;
  reason: string;
}

/** One entry for each label and reason, however many repositories it concerns. */
export function summarize(unread: Unread[]): { label: string; reason: string }[] {
  return [...groupBy(unread, ({ label, reason }) => `${label}\n${reason}`)]
    .map(([key, entries]) => {
      const [label = "", reason = ""] = key.split("\n");
      const owners = [...new Set(entries.map(({ owner }) => owner))];
      return { label: `${label} of ${listed(owners.sort())}`, reason };
    })
    .sort((a, b) => (a.label < b.label ? -1 : 1));
}
