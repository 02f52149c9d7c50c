import type { z } from "zod";
import { path } from "../../api/path";
import { parseReply } from "../../api/reply";
import type { Reply } from "../../api/request";
import { defineCollection, type Collection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import { sameName } from "../../provider/location";

interface NamedItem {
  id: string;
  name: string;
}

/** Defines objects of an organization that have an id and a unique name: runner groups, or hosted runners. */
export function defineNamed<Item extends NamedItem>(
  segment: string,
  key: string,
  schema: z.ZodType<Item>,
): (context: Context) => Named<Item> {
  const listed = defineCollection(schema, ({ org }) => {
    const address = path`/orgs/${org}/actions/${segment}`;
    return { path: address, key, keyOf: ({ id }) => id, itemPath: (id) => address + path`/${id}` };
  });
  return (context) => new Named(context, listed(context));
}

export class Named<Item extends NamedItem> {
  readonly path: string;

  constructor(
    private readonly context: Context,
    readonly collection: Collection<Item>,
  ) {
    this.path = collection.spec.path;
  }

  pathOf(id = this.context.id ?? ""): string {
    return this.path + path`/${id}`;
  }

  /** By the stored id where there is one, so that a rename from outside is drift and no deletion. */
  async find(name: string): Promise<Item | undefined> {
    const { id } = this.context;
    return id ? this.collection.find(id) : (await this.collection.all()).find((item) => sameName(item.name, name));
  }

  /** Takes note of the object in the reply to a write. */
  async record(reply: Reply): Promise<Item> {
    const item = parseReply(reply, this.collection.spec.schema);
    this.context.id = item.id;
    await this.collection.record(item);
    return item;
  }
}
