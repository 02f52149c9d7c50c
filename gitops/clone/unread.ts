import { listed } from "../report/wording";
import { groupBy } from "../report/model";
import type { Unread } from "./source";

/** One entry for each part and reason, however many repositories it concerns. */
export function summarize(unread: Unread[]): { label: string; reason: string }[] {
  return [...groupBy(unread, ({ label, reason }) => `${label}\n${reason}`)]
    .map(([key, entries]) => {
      const [label = "", reason = ""] = key.split("\n");
      return { label: `${label} of ${listed(entries.map(({ owner }) => owner).sort())}`, reason };
    })
    .sort((a, b) => (a.label < b.label ? -1 : 1));
}
