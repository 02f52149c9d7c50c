import { z } from "zod";
import { hasStatus, unless } from "../../api/errors";
import { path } from "../../api/path";
import { defineCollection, type Collection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import type { Observed } from "../../provider/kind";
import { MissingReferenceError } from "../../provider/referent";
import { NO_SELECTION, readSelection, spellSelection, uncheckedIn, type Selection } from "../../provider/selection";
import { environmentsOf } from "../environments/environments";
import { visibility, type EntryFacts, type EntryInputs, type Noun } from "./fields";
import { ENVIRONMENT, type Holder, type Scope } from "./scopes";

const entryReply = z.object({
  name: z.string(),
  value: z.string().optional(),
  visibility: visibility.optional(),
  created_at: z.string().optional(),
  updated_at: z.string().optional(),
});
export type Entry = z.output<typeof entryReply>;
export type ObservedEntry = Observed<EntryInputs & { value: string }, EntryFacts>;

const listed = defineCollection(entryReply, (_, address: string, noun: Noun) => ({
  path: address,
  key: noun,
  perPage: noun === "variables" ? 30 : 100,
  keyOf: ({ name }) => name.toUpperCase(),
  itemPath: (name) => address + path`/${name}`,
}));

/** The secrets or the variables of one organization, repository or environment. */
export class Entries {
  readonly path: string;
  readonly collection: Collection<Entry>;

  constructor(
    scope: Scope,
    noun: Noun,
    private readonly holder: Holder,
    private readonly context: Context,
  ) {
    this.path = `${scope.parent(holder, context)}/${noun}`;
    this.collection = listed(context, this.path, noun);
  }

  /** Every entry at a scope: for environments, those of all that the repository has. */
  static async list(
    scope: Scope,
    noun: Noun,
    context: Context,
    variant: Holder,
    detailed: boolean,
  ): Promise<ObservedEntry[]> {
    const environments = scope === ENVIRONMENT ? await environmentsOf(context).all() : undefined;
    const holders = environments?.map(({ name }) => ({ environment: name })) ?? [variant];
    const lists = holders.map(async (holder) => {
      const entries = new Entries(scope, noun, holder, context);
      const observe = (entry: Entry): Promise<ObservedEntry> =>
        entries.observe(entry, detailed && entry.visibility === "selected" ? [] : undefined);
      return Promise.all((await entries.collection.all()).map(observe));
    });
    return (await Promise.all(lists)).flat();
  }

  pathOf(name: string): string {
    return this.path + path`/${name.toUpperCase()}`;
  }

  async find({ name, repositories }: EntryInputs): Promise<ObservedEntry | undefined> {
    let entry: Entry | undefined;
    try {
      entry = await this.collection.find(name.toUpperCase());
    } catch (error) {
      if (!(await this.lacksEnvironment(error))) throw error;
    }
    return entry && this.observe(entry, repositories);
  }

  grantsPath(name: string): string {
    return `${this.pathOf(name)}/repositories`;
  }

  async grants(name: string): Promise<Selection> {
    // The answer under any other visibility than `selected`.
    return (await unless([409], readSelection(this.grantsPath(name), this.context))) ?? NO_SELECTION;
  }

  /** Fails before the write where the environment is missing, as its listing tells, which the look has read. */
  async writing<T>(write: () => Promise<T>): Promise<T> {
    try {
      if (this.holder.environment !== undefined) await this.collection.seen();
      return await write();
    } catch (error) {
      if (!(await this.lacksEnvironment(error))) throw error;
      const { environment = "" } = this.holder;
      throw new MissingReferenceError(
        `environment: ${this.context.repository.fullName} has no environment "${environment}". Create it first.`,
      );
    }
  }

  async remove(name: string): Promise<void> {
    await this.context.api.delete(this.pathOf(name));
    await this.collection.forget(name.toUpperCase());
  }

  /** Grants cost a request for each entry, so they are read only where some are `declared`. */
  private async observe(entry: Entry, declared: EntryInputs["repositories"]): Promise<ObservedEntry> {
    const { name, value, visibility } = entry;
    const { family, environment } = this.holder;
    const granted = declared && visibility === "selected" ? await this.grants(name) : NO_SELECTION;
    const repositories = declared && (await spellSelection(granted, declared, this.context));
    return {
      values: { name, value, visibility, repositories, family, environment },
      createdAt: entry.created_at,
      facts: { createdAt: entry.created_at, updatedAt: entry.updated_at },
      ...uncheckedIn(granted),
    };
  }

  private async lacksEnvironment(error: unknown): Promise<boolean> {
    const { environment } = this.holder;
    if (environment === undefined || !hasStatus(error, 404)) return false;
    // Listing environments takes another permission. Without it, the 404 stays unexplained.
    const missing = environmentsOf(this.context)
      .find(environment.toLowerCase())
      .then((found) => !found);
    return (await unless([403, 404], missing)) ?? false;
  }
}
