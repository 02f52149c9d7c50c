import type { CloneRead } from "../../provider/clone";
import { codeSecurityConfiguration } from "./configuration";
import { membersOf } from "./coverage";

/** The kinds' lists cover only an organization unless they are given an enterprise. */
export const cloneReads: CloneRead[] = [
  {
    label: "code security configurations",
    scope: "enterprise",
    access: codeSecurityConfiguration.access({ enterprise: "any" }),
    async read(context, enterprise) {
      const listed = (await codeSecurityConfiguration.list?.(context, { enterprise }, true)) ?? [];
      await Promise.all(listed.map(({ id }) => membersOf({ enterprise }, Number(id), context)));
    },
  },
];
