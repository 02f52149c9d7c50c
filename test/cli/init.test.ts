import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { configure } from "../../cli/commands/init";
import { readOrganization } from "../../datafiles";
import { PACKAGE_FOLDER, packageSource } from "../../gitops/project/source";
import { run } from "../../scripts/process";
import { named, withMarkers } from "../datafiles/support";
import { filesIn, runCommand, temporaryFolder } from "../support/command";

const init = (...args: string[]) => runCommand(configure, args, {});

test("it writes a project that is aimed at the sandbox and installs this copy", async () => {
  const folder = join(temporaryFolder(), "new", "My Org!");
  expect((await init(folder)).code).toBe(0);
  const files = filesIn(folder);
  expect(files["Pulumi.yaml"]).toMatch(/^name: "my-org"\n[^]*charter:baseUrl:\n +value: http:\/\/127\.0\.0\.1:4010\n/);
  expect(JSON.parse(files["package.json"]!).dependencies["pulumi-charter"]).toBe(`file:${PACKAGE_FOLDER}`);
  expect(files[".npmrc"]).toContain("install-links=true");
});

test("in either format, the secret has no value but that of the config", async () => {
  const [code, data] = [temporaryFolder(), temporaryFolder()];
  await init(code);
  expect(filesIn(code)["index.ts"]).toContain('value: config.requireSecret("deployKey"),\n');
  await init(data, "--format=yaml");
  const { inputs } = named(readOrganization("org", { cwd: data }), "org/secrets/deploy_key");
  expect(withMarkers(inputs).value).toBe("<config deployKey>");
});

test("a project is never named so that its config would be taken for ours", async () => {
  const folder = join(temporaryFolder(), "charter");
  await init(folder);
  expect(filesIn(folder)["Pulumi.yaml"]).toMatch(/^name: "organization"/);
});

test.skipIf(process.platform === "win32")("the command that it prints takes any folder name as text", async () => {
  const folder = join(temporaryFolder(), "it's $(echo x) `echo y`; z");
  const cd = /cd .*/.exec((await init(folder)).stdout)![0];
  expect((await run("sh", ["-c", `${cd} && pwd`])).stdout).toBe(`${folder}\n`);
});

test("it says so when the environment would send the project to another server", async () => {
  const { stderr } = await runCommand(configure, [temporaryFolder()], { CHARTER_BASE_URL: "http://127.0.0.1:1" });
  expect(stderr).toContain("outranks");
});

test("it overwrites nothing unasked, and never a .gitignore", async () => {
  const folder = temporaryFolder();
  const mine = { ".gitignore": "mine", "index.ts": "mine" };
  for (const [name, text] of Object.entries(mine)) writeFileSync(join(folder, name), text);
  expect(await init(folder)).toMatchObject({ code: 1, stderr: expect.stringContaining("has index.ts already") });
  expect(filesIn(folder)).toEqual(mine);
  await init(folder, "--force");
  expect(filesIn(folder)).toMatchObject({ ".gitignore": "mine", "index.ts": expect.stringContaining("OrgSecret") });
  expect((await init(join(folder, "index.ts"))).stderr).toContain("is a file, not a folder");
});

describe("the package's source", () => {
  test.each(["git+https://git.example.test/a/b.git#v1", "git+ssh://git@git.example.test/a/b.git", "github:a/b"])(
    "can be %s",
    (source) => expect(packageSource(source)).toBe(source),
  );

  test.each([
    ["pulumi-charter", /names nothing/],
    ["", /names nothing/],
    ["missing.tgz", /names nothing/],
    ["https://user:hunter2@git.example.test/a.git", /^(?!.*hunter2).*holds a credential/],
  ])("cannot be %j", (source, message) => expect(() => packageSource(source)).toThrow(message));

  test("of an installed copy is where that came from, and never a registry", () => {
    const folder = temporaryFolder();
    const installed = join(folder, "node_modules", "pulumi-charter");
    mkdirSync(installed, { recursive: true });
    writeFileSync(join(folder, "copy.tgz"), "");
    const declaring = (source: string) => {
      writeFileSync(join(folder, "package.json"), JSON.stringify({ dependencies: { "pulumi-charter": source } }));
      return packageSource(undefined, installed);
    };
    expect(declaring("file:copy.tgz")).toBe(`file:${join(folder, "copy.tgz")}`);
    expect(() => declaring("^0.1.0")).toThrow("Give `package`");
  });
});
