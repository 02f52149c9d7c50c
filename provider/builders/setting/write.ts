import { CharterError, hasStatus, type ApiError } from "../../../api/errors";
import { describeEdition, lacksEdition } from "../../access";
import { differing } from "../../compare";
import type { Context } from "../../context";
import type { Props, RepositoryRef } from "../../fields";
import { fieldsOf } from "../../kind";
import { explainRefusal, notApplicable, obstacleIn } from "../../refusal";
import { holds, inEffect, isBlank, isSet, pick, type Setting } from "./definition";
import { Documents, HIDDEN, REPOSITORIES, type Document } from "./documents";
import { forbiddenFields, without } from "./inheritance";
import { remember, unseen } from "./memory";

/** A read can lag ten seconds behind a write, so a contradiction is believed only after these pauses. */
const SECOND_LOOKS = [500, 1500, 3000, 6000];

/** The pattern is narrow, because a 403 about the credential can mention the enterprise too. */
const NAMES_POLICY =
  /(enterprise|organization) (policy|limits)|(disabled|set|restricted) (by|at) (the|an?|your) (enterprise|organization)/i;

/** Writes a setting, and reads it back to verify it. */
export class Writer {
  private readonly documents: Documents;

  constructor(
    private readonly setting: Setting,
    private readonly context: Context,
  ) {
    this.documents = new Documents(setting, context);
  }

  /** Writes `changes`, the policy first. What it brings into effect is then set as in `desired`. */
  async write(changes: Props, desired: Props, live: Props): Promise<void> {
    const { setting, documents } = this;
    if (setting.omitsHidden ?? setting.shownWith) await documents.get(documents.root);
    const hidden = Object.keys(desired).filter((name) => !isSet(live[name]) && !documents.hidden.has(name));
    const target = inEffect(setting, { ...live, ...pick(desired, hidden), ...changes });
    const values = pick(target, [...Object.keys(changes), ...hidden]);
    if (Object.keys({ ...changes, ...values }).length === 0) return;
    await this.requireSwitchedOn(values, desired, live);
    this.requireSupport(changes, values);
    // An unknown repository must fail before the policy has changed.
    if (values[REPOSITORIES]) {
      values[REPOSITORIES] = await this.context.repositories.ids(values[REPOSITORIES] as RepositoryRef[]);
    }
    for (const document of [documents.root, ...documents.lists]) {
      if (documents.lists.some((list) => list === document && holds(list, target) && !holds(list, live))) {
        await this.rememberRevealed(document);
      }
      const sent = pick(values, document.fields);
      if (Object.keys(sent).length === 0) continue;
      const coupled = (setting.coupled ?? []).filter((group) => group.some((name) => name in sent)).flat();
      const carried = [...(setting.carried ?? []), ...coupled].filter(
        (name) => document.fields.includes(name) && !(name in sent),
      );
      this.requireSight(document, sent, carried);
      // A list cannot be read until its policy is set.
      const unread = document !== documents.root && carried.some((name) => !(name in target));
      try {
        const body = { ...pick(unread ? await documents.get(document) : target, carried), ...sent };
        const completed = setting.complete?.(body, sent, this.context);
        await documents.put(document, completed ?? body);
        // Unchanged fields that were sent with the write are verified too.
        Object.assign(values, completed);
      } catch (error) {
        if (!hasStatus(error, 400, 403, 409, 422)) throw error;
        await this.notePartialEffect(document, sent, live);
        const forbidden = await this.forbidden(sent);
        const explained = await this.explain(error, Object.keys(sent), forbidden);
        // One field that a higher level decides must not keep the others from being repaired.
        const rest = without(setting, changes, forbidden);
        if (obstacleIn(explained) && forbidden.length > 0 && Object.keys(rest).length > 0) {
          await this.write(rest, without(setting, desired, forbidden), live);
        }
        throw explained;
      }
    }
    await this.verify(pick(values, Object.keys(values)));
  }

  /** Refuses a write that involves a hidden field, which could be neither preserved nor verified. */
  private requireSight(document: Document, sent: Props, carried: string[]): void {
    const { setting, documents } = this;
    const touched = setting.whole ? document.fields : [...Object.keys(sent), ...carried];
    const unseen = touched.filter((name) => documents.hidden.has(name));
    if (unseen.length > 0) throw new CharterError(`${unseen.join(", ")}: ${HIDDEN} Nothing was changed.`);
  }

  private async rememberRevealed(list: Document): Promise<void> {
    const names = unseen(list.fields, this.context);
    if (names.length > 0) await remember(names, await this.documents.get(list), this.context);
  }

  /** Every PUT must say whether Actions is on. Repeating the organization's "off" would make it the repository's own. */
  private async requireSwitchedOn(values: Props, desired: Props, live: Props): Promise<void> {
    const name = this.setting.inherits?.switch;
    if (!name || live[name] !== false || name in desired || name in values) return;
    if ((await this.documents.inherited())?.[name] !== false) return;
    throw notApplicable("The organization has turned Actions off for this repository.");
  }

  /** The server silently ignores fields that it does not know or use, so a successful status is not enough. */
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

  private async verify(sent: Props): Promise<void> {
    let off = Object.keys(sent).length > 0 ? await this.contradicted(sent) : [];
    for (const pause of SECOND_LOOKS) {
      if (off.length === 0) break;
      await this.context.clock.sleep(pause);
      off = await this.contradicted(sent);
    }
    if (off.length === 0) return;
    const forbidden = await this.forbidden(pick(sent, off));
    if (forbidden.length === off.length) throw notApplicable(this.blame(forbidden, "forbids"));
    throw new CharterError(
      `${off.join(", ")}: the server accepted the request, but has another value. Declare a value that this server keeps.`,
    );
  }

  private async contradicted(sent: Props): Promise<string[]> {
    this.documents.forget();
    try {
      return this.unequal(
        sent,
        await this.documents.read(Object.keys(sent), sent[REPOSITORIES] as number[] | undefined),
      );
    } catch (error) {
      // A list is refused while a stale read still has the old policy.
      if (hasStatus(error, 409)) return Object.keys(sent);
      throw error;
    }
  }

  /** A field that the server leaves out is off. */
  private unequal(sent: Props, live: Props): string[] {
    const told = ({ name }: { name: string }): boolean => name in sent && (isSet(live[name]) || !isBlank(sent[name]));
    return differing(fieldsOf(this.setting.inputs).filter(told), sent, live);
  }

  /** A server can store some fields before it refuses another. */
  private async notePartialEffect(document: Document, sent: Props, before: Props): Promise<void> {
    // Report the original refusal, even if this read fails too.
    const after = await this.documents.get(document, before[REPOSITORIES] as RepositoryRef[]).catch(() => before);
    const known = fieldsOf(this.setting.inputs).filter(({ name }) => name in sent && isSet(before[name]));
    const moved = differing(known, before, after);
    if (moved.length === 0) return;
    this.context.wrote = true;
    this.context.announce(`warning: ${moved.join(", ")} changed, although the server refused the request.`);
  }

  private async forbidden(sent: Props): Promise<string[]> {
    return forbiddenFields(this.setting, sent, (await this.documents.inherited()) ?? {});
  }

  private async explain(error: ApiError, sent: string[], forbidden: string[]): Promise<ApiError> {
    const explained = await explainRefusal(error, { api: this.context.api, access: { permissions: [] } });
    if (obstacleIn(explained)) return explained;
    const isCertain = error.status === 409 || NAMES_POLICY.test(error.reason);
    if (error.status === 403 && !isCertain) return error;
    if (!isCertain && forbidden.length === 0) return error.withHint(this.blame(sent, "may forbid"));
    return error.withCause("not applicable", this.blame(forbidden.length > 0 ? forbidden : sent, "forbids"));
  }

  private blame(names: string[], verb: string): string {
    const { scope, inherits } = this.setting;
    const owner = scope === "org" ? "enterprise" : "organization or enterprise";
    const most = this.context.where.repository?.visibility === "public" && inherits?.mostIfPublic;
    return [
      `A policy of the ${owner} ${verb} this value of ${names.join(", ")}.`,
      most && `A public repository can have at most ${most}.`,
      "Leave the field out to inherit it, or change that policy first.",
    ]
      .filter(Boolean)
      .join(" ");
  }
}
