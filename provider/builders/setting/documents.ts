import { z } from "zod";
import { hasStatus } from "../../../api/errors";
import { path } from "../../../api/path";
import type { Reply } from "../../../api/request";
import { canonicalField } from "../../../api/dialect";
import { snakeCase } from "../../../api/text";
import { differing } from "../../compare";
import type { Context } from "../../context";
import type { Props, RepositoryRef } from "../../fields";
import { fieldsOf } from "../../kind";
import { readOrganization } from "../../organization";
import { NO_SELECTION, readSelection, spellSelection, writeSelection } from "../../selection";
import { holds, inEffect, isSet, pick, type Condition, type Setting } from "./definition";
import { handedDown } from "./inheritance";

/** The fields that one GET returns and one write sets. */
export interface Document {
  path: string;
  fields: string[];
}

export const HIDDEN = "The server does not show this to the credential.";
export const REPOSITORIES = "repositories";
// A template that was never set can come as an empty reply.
const anyReply = z.record(z.string(), z.unknown()).nullish();

/** Converts between dialects the one value that ends in the product's name. */
export function branded<Value>(value: Value, brand: string): Value | string {
  return typeof value === "string" ? value.replace(/(?<=_new_to_)(github|service)$/, brand) : value;
}

/** The documents of a setting: its policy, and the lists that the policy governs. */
export class Documents {
  readonly root: Document;
  readonly lists: (Document & Condition)[];
  /** The list of repositories, once it has been read. */
  selection = NO_SELECTION;
  /** The fields that the replies so far have hidden from the credential. */
  readonly hidden = new Set<string>();

  constructor(
    private readonly setting: Setting,
    private readonly context: Context,
  ) {
    const { scope, orgPrefix = "orgs", conditions = [], inputs } = setting;
    const owner = scope === "org" ? path`/${orgPrefix}/${context.org}` : context.repository.path;
    const address = setting.path === "" ? owner : `${owner}/${setting.path}`;
    this.lists = conditions.flatMap((list) => (list.path ? { ...list, path: `${address}/${list.path}` } : []));
    const listed = this.lists.flatMap(({ fields }) => fields);
    this.root = { path: address, fields: Object.keys(inputs).filter((name) => !listed.includes(name)) };
  }

  /** The values in effect. A list costs a request, so it is read only if a field of it is `wanted`. */
  async read(wanted: string[], declaredRefs?: RepositoryRef[]): Promise<Props> {
    const policy = inEffect(this.setting, await this.get(this.root));
    const lists = this.lists.filter((list) => holds(list, policy) && list.fields.some((name) => wanted.includes(name)));
    const parts = await Promise.all(lists.map((list) => this.getList(list, declaredRefs)));
    return Object.assign(policy, ...parts) as Props;
  }

  /** The values that a repository inherits. Undefined if they cannot be read, as with a repository's token. */
  async inherited(): Promise<Props | undefined> {
    const { setting, context } = this;
    if (setting.scope !== "repository" || !setting.inherits) return undefined;
    const org = new Documents({ ...setting, ...setting.inherits.from, scope: "org" }, context);
    const values = await context.shared(`inherited from ${org.root.path}`, () => org.readIfPermitted());
    return values && handedDown(setting, values, context.repository);
  }

  /** The read-only fields that the credential can see. */
  async facts(): Promise<Props | undefined> {
    const fields = Object.keys(this.setting.facts ?? {});
    return fields.length > 0 ? pick(await this.get({ ...this.root, fields }), fields) : undefined;
  }

  forget(): void {
    for (const { path } of [this.root, ...this.lists]) this.context.forget(path);
  }

  /**
   * Reads everything except the list of allowed actions, for which the policy is enough. Repositories are given by id.
   */
  private async readIfPermitted(): Promise<Props | undefined> {
    try {
      const values = await this.read([REPOSITORIES]);
      const selected = values[REPOSITORIES] as RepositoryRef[] | undefined;
      return { ...values, [REPOSITORIES]: selected && (await this.context.repositories.ids(selected)) };
    } catch (error) {
      if (hasStatus(error, 402, 403, 404)) return undefined;
      throw error;
    }
  }

  /** The server may refuse a repository's request for a list that its organization controls. */
  private async getList(list: Document & Condition, declaredRefs?: RepositoryRef[]): Promise<Props> {
    try {
      return await this.get(list, declaredRefs);
    } catch (error) {
      if (hasStatus(error, 409) && holds(list, (await this.inherited()) ?? {})) return {};
      throw error;
    }
  }

  async get({ path, fields }: Document, declaredRefs?: RepositoryRef[]): Promise<Props> {
    const { context } = this;
    if (fields.includes(REPOSITORIES)) {
      const selected = await context.shared(path, () => readSelection(path, context));
      this.selection = selected;
      return { [REPOSITORIES]: await spellSelection(selected, declaredRefs, context) };
    }
    const told = new Map(Object.entries(await this.reply(path)).map(([name, value]) => [canonicalField(name), value]));
    for (const name of fields) if (this.setting.omitsHidden && !told.has(snakeCase(name))) this.hidden.add(name);
    const { shownWith } = this.setting;
    if (shownWith && !isSet(told.get(shownWith.key))) {
      for (const name of shownWith.fields) if (!isSet(told.get(snakeCase(name)))) this.hidden.add(name);
    }
    const values = Object.fromEntries(fields.map((name) => [name, branded(told.get(snakeCase(name)), "github")]));
    return this.setting.normalize?.(values) ?? values;
  }

  private async reply(path: string): Promise<Props> {
    const { context } = this;
    const { scope, path: below } = this.setting;
    const load = (): Promise<Props | null | undefined> =>
      scope === "org" && below === "" ? readOrganization(context) : context.api.get(path, anyReply);
    return (await context.shared(path, load)) ?? {};
  }

  async put(document: Document, values: Props): Promise<void> {
    const { path } = document;
    const { context, setting } = this;
    const isRoot = path === this.root.path;
    const kept = setting.whole && isRoot ? await this.reply(path) : {};
    const brand = await context.api.dialect();
    const body = Object.entries(values).map(([name, value]) => [
      snakeCase(name).replace("github", brand),
      branded(value, brand),
    ]);
    const method = setting.method === "PATCH" && isRoot ? "patch" : "put";
    const write = (): Promise<Reply> => context.api[method](path, { ...kept, ...Object.fromEntries(body) });
    const isInEffect = async (): Promise<boolean> => {
      context.forget(path);
      const sent = fieldsOf(setting.inputs).filter(({ name }) => name in values);
      return differing(sent, values, await this.get(document)).length === 0;
    };
    try {
      if (REPOSITORIES in values) await writeSelection(path, values[REPOSITORIES] as number[], context);
      else await (setting.send ? setting.send(write, isInEffect, context) : write());
    } finally {
      context.forget(path);
      context.forget(`inherited from ${this.root.path}`);
    }
  }
}
