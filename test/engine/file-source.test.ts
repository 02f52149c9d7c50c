import { expect, test } from "vitest";
import { blobSha } from "../../resources/contents/entries";
import { fileAt } from "../support/contents";
import { createProject } from "../support/pulumi";
import { openSandbox } from "../support/sandbox";

test("a source counts from the project, and the SHA of a secret one stays encrypted", async () => {
  const sandbox = await openSandbox();
  const project = await createProject({
    env: sandbox.env,
    program: `
      const { secret } = require("@pulumi/pulumi");
      const { RepoFile } = require("pulumi-charter");
      new RepoFile("plain", { repository: "web", path: "plain.txt", source: "plain.txt" });
      new RepoFile("hidden", { repository: "web", path: "hidden.txt", source: secret("local-name.txt") });`,
  });
  const shaOf = (text: string) => blobSha(Buffer.from(text));
  project.write("plain words", "plain.txt");
  for (const text of ["hunter-one", "hunter-two"]) {
    project.write(text, "local-name.txt");
    await project.up(["--refresh", "--diff"]);
    expect((await fileAt(sandbox, "web", "hidden.txt"))?.text).toBe(text);
    const state = JSON.stringify(await project.state());
    expect(state).toContain(shaOf("plain words"));
    expect(state + project.transcript).not.toMatch(new RegExp(`${shaOf(text)}|hunter|local-name|plain words`));
  }
});
