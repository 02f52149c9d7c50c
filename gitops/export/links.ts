import type { Props } from "../../provider/fields";
import { inputOf, nameField, referencesIn, type Reference } from "../../provider/references";
import { repositories } from "../../provider/referent";
import { entriesOf, isRecord, type Path } from "../../provider/schema";
import { ItemIndex } from "../item-index";
import { Code } from "./literal";
import type { Named } from "./names";

interface Link {
  reference: Reference;
  target: Named;
}

/**
 * The references among exported resources. One to an object that is not exported stays a name or a number. So does a
 * repository, whose name is enough to wait for it, and can stand in a loop.
 */
export class Links {
  private readonly links = new Map<Named, Link[]>();
  private readonly referenced = new Set<Named>();

  constructor(resources: Named[]) {
    const index = new ItemIndex(resources.map(({ item }) => item));
    const byItem = new Map(resources.map((resource) => [resource.item, resource]));
    for (const resource of resources) {
      const { kind, location, repository } = resource.item;
      const links = referencesIn(kind, inputsOf(resource)).flatMap((reference) => {
        const item = reference.referent !== repositories && index.find(reference, location.org, repository?.id);
        const target = item && byItem.get(item);
        const isShown = !resource.hidden.includes(inputOf(reference));
        return target && target !== resource && isShown ? { reference, target } : [];
      });
      this.links.set(resource, links);
      for (const { target } of links) this.referenced.add(target);
    }
  }

  isReferenced(resource: Named): boolean {
    return this.referenced.has(resource);
  }

  targetsOf(resource: Named): Named[] {
    return (this.links.get(resource) ?? []).map(({ target }) => target);
  }

  /** Those that it names in a key, where no output can stand. */
  dependsOn(resource: Named): Named[] {
    return (this.links.get(resource) ?? []).flatMap(({ reference, target }) => (reference.isKey ? target : []));
  }

  /** The inputs with the outputs of other resources in place of their names and ids, which orders the run. */
  inputsOf(resource: Named): Props {
    const links = (this.links.get(resource) ?? []).filter(({ reference }) => !reference.isKey);
    const outputs = new Map(links.map((link) => [JSON.stringify(link.reference.path), outputOf(link)]));
    const linked = (value: unknown, path: Path): unknown => {
      const inner = entriesOf(value).map(([step, each]) => [step, linked(each, [...path, step])] as const);
      if (Array.isArray(value)) return inner.map(([, each]) => each);
      return isRecord(value) ? Object.fromEntries(inner) : (outputs.get(JSON.stringify(path)) ?? value);
    };
    return linked(inputsOf(resource), []) as Props;
  }
}

function inputsOf({ item, inputs }: Named): Props {
  return { ...inputs, repository: item.repository?.name };
}

function outputOf({ reference, target: { item, identifier } }: Link): Code {
  const byId = item.kind.idOutput ?? "id.apply(Number)";
  return new Code(`${identifier}.${typeof reference.ref === "number" ? byId : (nameField(item.kind) ?? byId)}`);
}
