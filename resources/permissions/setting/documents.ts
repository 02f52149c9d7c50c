import { z } from "zod";
import { CharterError, hasStatus } from "../../../api/errors";
import { path } from "../../../api/path";
import { snakeCase } from "../../../api/text";
import { describeEdition, lacksEdition } from "../../../provider/access";
import type { Context } from "../../../provider/context";
import type { Props, RepositoryRef } from "../../../provider/fields";
import { repositoryReply } from "../../../provider/repositories";
import { holds, inEffect, isSet, pick, type Setting } from "./definition";
import { remember, unseen } from "./memory";

/** The fields behind one GET and PUT. */
interface Document {
  path: string;
  fields: string[];
}

const REPOSITORIES = "repositories";
// A template that was never set can come as an empty reply.
const anyReply = z.record(z.string(), z.unknown()).nullish();

/** Respells the one value that ends in the brand word. */
export function branded<Value>(value: Value, brand: string): Value | string {
  return typeof value === "string" ? value.replace(/(?<=_new_to_)(github|service)$/, brand) : value;
}

/** Reads and writes a setting: its policy, and the lists that the policy governs. */
export class Documents {
  private readonly root: Document;
  private readonly lists;

  constructor(
    private readonly setting: Setting,
    private readonly context: Context,
  ) {
    const { scope, orgPrefix = "orgs", conditions = [], inputs } = setting;
    const owner = scope === "org" ? path`/${orgPrefix}/${context.org}` : context.repository.path;
    const address = `${owner}/actions/${setting.path}`;
    this.lists = conditions.flatMap((list) => (list.path ? { ...list, path: `${address}/${list.path}` } : []));
    const listed = this.lists.flatMap(({ fields }) => fields);
    this.root = { path: address, fields: Object.keys(inputs).filter((name) => !listed.includes(name)) };
  }

  /** The values in effect. A list costs a request, so it is read only if a field of it is `wanted`. */
  async read(wanted: string[], spelling?: RepositoryRef[]): Promise<Props> {
    const policy = inEffect(this.setting, await this.get(this.root));
    const lists = this.lists.filter((list) => holds(list, policy) && list.fields.some((name) => wanted.includes(name)));
    const parts = await Promise.all(lists.map((list) => this.get(list, spelling)));
    return Object.assign(policy, ...parts) as Props;
  }

  /** Writes `changes`, the policy first. What it brings into effect is then set as in `desired`. */
  async write(changes: Props, desired: Props, live: Props): Promise<void> {
    const hidden = Object.keys(desired).filter((name) => !isSet(live[name]));
    const target = inEffect(this.setting, { ...live, ...pick(desired, hidden), ...changes });
    const values = pick(target, [...Object.keys(changes), ...hidden]);
    this.requireSupport(changes, values);
    // An unknown repository must fail before the policy has changed.
    if (values[REPOSITORIES]) {
      values[REPOSITORIES] = await this.context.repositories.ids(values[REPOSITORIES] as RepositoryRef[]);
    }
    for (const document of [this.root, ...this.lists]) {
      if (this.lists.some((list) => list === document && holds(list, target) && !holds(list, live))) {
        await this.rememberRevealed(document);
      }
      const sent = pick(values, document.fields);
      if (Object.keys(sent).length === 0) continue;
      const carried = (this.setting.carried ?? []).filter((name) => document.fields.includes(name) && !(name in sent));
      // A list cannot be read until its policy is set.
      const unread = document !== this.root && carried.some((name) => !(name in target));
      await this.put(document, { ...pick(unread ? await this.get(document) : target, carried), ...sent });
    }
  }

  private async rememberRevealed(list: Document): Promise<void> {
    const names = unseen(list.fields, this.context);
    if (names.length > 0) await remember(names, await this.get(list), this.context);
  }

  /** A server drops what it does not know or use, which would pass for success. */
  private requireSupport(changes: Props, values: Props): void {
    const { editions = {}, conditions = [] } = this.setting;
    for (const [name, edition] of Object.entries(editions)) {
      if (!lacksEdition(this.context.api, edition)) continue;
      if (changes[name]) throw new CharterError(`${name}: exists ${describeEdition(edition)}.`);
      values[name] = undefined;
    }
    const unmet = conditions.find(({ fields }) => fields.some((name) => name in changes && !(name in values)));
    if (unmet) throw new CharterError(`${unmet.fields.join(", ")}: ${unmet.on} is off on the server. Declare it too.`);
  }

  private async get({ path, fields }: Document, spelling?: RepositoryRef[]): Promise<Props> {
    const { context } = this;
    if (fields.includes(REPOSITORIES)) {
      const selected = await context.shared(path, () => context.api.list(path, repositoryReply, { key: REPOSITORIES }));
      return { [REPOSITORIES]: await context.repositories.spell(selected, spelling) };
    }
    const reply = await context.shared(path, () => context.api.get(path, anyReply));
    return Object.fromEntries(fields.map((name) => [name, branded(reply?.[snakeCase(name)], "github")]));
  }

  private async put({ path }: Document, values: Props): Promise<void> {
    const { context, setting } = this;
    const brand = await context.api.dialect();
    const body = Object.entries(values).map(([name, value]) => [
      name === REPOSITORIES ? "selected_repository_ids" : snakeCase(name).replace("github", brand),
      branded(value, brand),
    ]);
    try {
      await context.api.put(path, Object.fromEntries(body));
    } catch (error) {
      throw blameHigherPolicy(error, setting.scope === "org" ? "enterprise" : "organization or enterprise");
    } finally {
      context.forget(path);
    }
  }
}

function blameHigherPolicy(error: unknown, owner: string): unknown {
  if (!hasStatus(error, 400, 403, 409, 422)) return error;
  const named = /enterprise|organization (policy|limits)/i.test(error.reason);
  if (error.status === 403 && !named) return error;
  const verb = named || error.status === 409 ? "forbids" : "may forbid";
  return error.withHint(`A policy of the ${owner} ${verb} this. Declare a value that it allows, or change it first.`);
}
