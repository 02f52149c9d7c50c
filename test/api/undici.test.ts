import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { loadCore } from "../../api/undici";
import { openSandbox } from "../support/sandbox";

const load = createRequire(__filename);

test.each([
  ["by its parts", (name: string) => name !== "undici"],
  ["whole, where its parts have moved", (name: string) => name === "undici"],
])("undici loads %s", async (_, exists) => {
  const sandbox = await openSandbox();
  const core = loadCore((name) => load(exists(name) ? name : `${name}/gone`));
  const target = { origin: sandbox.url, path: "/rate_limit", method: "GET", headers: { "user-agent": "test" } };
  await (await core.request.call(core.getGlobalDispatcher(), target)).body.dump();
  expect(sandbox.requests).toMatchObject([{ path: "/rate_limit", status: 200 }]);
});
