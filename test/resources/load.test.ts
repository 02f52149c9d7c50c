import { expect, test } from "vitest";
import { kinds } from "../../resources";
import { loadKind } from "../../resources/load";

test("every kind can be loaded alone", async () => {
  for (const kind of kinds) expect(await loadKind(kind.name)).toBe(kind);
  await expect(loadKind("OrgSecrets")).rejects.toThrow("has no kind OrgSecrets. Upgrade it.");
});
