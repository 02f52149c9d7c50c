import { expect, test } from "vitest";
import { Document } from "yaml";
import { FromConfig, locate } from "../../datafiles";
import { holderOf, referencesIn } from "../../provider/references";
import { repositories } from "../../provider/referent";
import { markedValues } from "../../provider/schema";
import { kindNamed } from "../../resources";
import { firstCases } from "../support/cases";
import { inputsFor, type KindCase } from "../support/lifecycle";
import { openSandbox, served } from "../support/sandbox";
import { DataProject, gist } from "./support";

/** Their edit is of a value that the server does not give back. */
const UNREADABLE = /Secret$|^RepoFile$/;

async function deployCase(each: KindCase) {
  const sandbox = await openSandbox();
  const kind = kindNamed(each.kind);
  const { org: _org, ...inputs } = structuredClone(await inputsFor(each, sandbox));
  for (const { path } of markedValues(kind.fields, inputs, ({ secret }) => secret === true)) {
    holderOf(inputs, path)[path.at(-1)!] = new FromConfig("exposed:key");
  }
  for (const { referent, ref, path } of referencesIn(kind, inputs)) {
    if (referent !== repositories) continue;
    const named = typeof ref === "number" ? (await served(sandbox, `/repositories/${ref}`)).name : ref;
    holderOf(inputs, path)[path.at(-1)!] = named.replace(/.*\//, "");
  }
  const { file, name, path, values, place } = locate(kind, inputs)!;
  const document = new Document(place.parent ? { adopt: true } : {});
  if (place.parent?.style === "files") document.set("name", inputs[place.parentInput!]);
  if (path.length > 0) document.setIn(path, document.createNode({}));
  for (const { path, value } of values) document.setIn(path, value);
  const project = await DataProject.deployed(sandbox, { "repos/docs.yaml": "adopt: true", [file]: String(document) });
  const stored = project.stack.resources.get(`acme/${name}`)!;
  return { project, name, outputs: { ...stored.outputs, id: stored.id } };
}

for (const each of firstCases.filter(({ kind }) => kindNamed(kind).nature !== "action")) {
  const { kind, edit, remove } = each;
  if (!edit && !remove) continue;
  test(`${kind}: an edit and a delete by hand are kept`, async () => {
    const { project, name, outputs } = await deployCase(each);
    const { sandbox } = project;
    if (edit) {
      await edit.make(sandbox, outputs);
      const files = project.files();
      if (UNREADABLE.test(kind)) {
        expect(gist(await project.sync({ yes: true }))).toEqual([`not-kept ${name} ${edit.drifted.join(" ")}`]);
        expect(project.files()).toEqual(files);
      } else expect(gist(await project.keep()).join()).toContain(`changed ${name}`);
    }
    if (remove) {
      await remove(sandbox, outputs);
      expect((await project.keep()).findings).toMatchObject([{ rule: "removed", kind }]);
    }
  });
}
