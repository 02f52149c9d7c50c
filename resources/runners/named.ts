import type { z } from "zod";
import { path } from "../../api/path";
import { parseReply } from "../../api/reply";
import type { Reply } from "../../api/request";
import type { Collection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import { sameName } from "../../provider/location";

/** Objects of an organization that have an id and a unique name: runner groups, or hosted runners. */
export class Named<Item extends { id: string; name: string }> {
  readonly path: string;
  readonly collection: Collection<Item>;

  constructor(
    private readonly context: Context,
    segment: string,
    key: string,
    private readonly schema: z.ZodType<Item>,
  ) {
    this.path = path`/orgs/${context.org}/actions/${segment}`;
    const itemPath = (id: string): string => this.pathOf(id);
    this.collection = context.collection({ path: this.path, key, schema, keyOf: ({ id }) => id, itemPath });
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
    const item = parseReply(reply, this.schema);
    this.context.id = item.id;
    await this.collection.record(item);
    return item;
  }
}
