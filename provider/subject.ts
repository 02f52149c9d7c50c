import { ApiError, CharterError, messageOf } from "../api/errors";
import type { Settings } from "../api/settings";
import { MASK, printable, redact } from "../api/text";
import { fingerprint, hasUnknown, identityFields } from "./compare";
import { Context } from "./context";
import type { Props, RepositoryRef } from "./fields";
import type { Kind } from "./kind";
import { placeOf, type Place } from "./place";
import { explainRefusal } from "./refusal";
import type { Session } from "./session";
import { secretFields, type Options, type State } from "./state";

/** One resource as a step of the lifecycle sees it: how to reach it, how to tell it from others, how to speak of it. */
export class Subject {
  constructor(
    readonly session: Session,
    readonly kind: Kind,
    readonly inputs: Props,
    readonly options: Options = {},
  ) {}

  get connection(): string | undefined {
    return this.inputs.connection as string | undefined;
  }

  get settings(): Settings {
    return this.session.settings(this.connection);
  }

  get place(): Place {
    return placeOf(this.kind, this.inputs, this.settings);
  }

  get adopts(): boolean {
    return this.kind.nature === "setting" || ((this.inputs.adopt as boolean | undefined) ?? this.settings.adopt);
  }

  /** Such as `RepoSecret "TOKEN" in web`. */
  get label(): string {
    const { kind, inputs } = this;
    const named = identityFields(kind).filter(({ name, default: usual }) => (inputs[name] ?? usual) !== usual);
    const hidden = named.some(({ name }) => secretFields(kind, this.options).includes(name));
    const known = !named.some(({ name }) => hasUnknown(inputs[name]));
    const text = hidden ? MASK : known && (kind.label?.(inputs) ?? named.map(({ name }) => inputs[name]).join(" "));
    const repository = hasUnknown(inputs.repository) ? undefined : (inputs.repository as RepositoryRef | undefined);
    return printable(
      this.redact([kind.name, text && `"${text}"`, repository && `in ${repository}`].filter(Boolean).join(" ")),
    );
  }

  /** The identity as the program spells it. Needs no request, so two spellings of one repository still differ. */
  get spelledKey(): string | undefined {
    const { kind, inputs } = this;
    const parts = [
      inputs.org,
      inputs.repository,
      inputs.connection,
      identityFields(kind).map(({ name }) => inputs[name]),
    ];
    if (kind.nature === "action" || hasUnknown(parts)) return undefined;
    const { server, org } = this.place;
    const owner = [org, inputs.repository as RepositoryRef | undefined].filter(Boolean).join("/");
    return JSON.stringify([kind.name, server, owner.toLowerCase(), this.identity]);
  }

  /** The identity as the server knows it. */
  async key(context: Context): Promise<string> {
    const { kind, inputs } = this;
    const inOrg = kind.scope === "org" || (kind.scope === "owner" && inputs.enterprise === undefined);
    const owner = kind.scope === "repository" ? context.repository.id : inOrg && context.org.toLowerCase();
    const identity = (await kind.identify?.(inputs, context)) ?? this.identity;
    return JSON.stringify([kind.name, this.server, owner, identity]);
  }

  /** The key of an object by the server's id. */
  idKey(id: string, repositoryId: number | undefined): string {
    return JSON.stringify([this.kind.name, this.server, repositoryId, "id", id]);
  }

  /** Finds the repository, by its stored id where there is one, so that a rename is followed. */
  async open(place: Place = this.place, stored?: Pick<State, "records" | "outputs">): Promise<Context> {
    const { session, connection, kind } = this;
    const announce = (message: string): void => this.announce(message);
    const secrets = secretFields(kind, this.options);
    const base = { connection, org: place.org, announce, secrets, ...stored?.records, outputs: stored?.outputs };
    if (kind.scope !== "repository") return new Context(session, base);
    const ref = this.inputs.repository as RepositoryRef;
    const owner = typeof ref === "number" ? this.settings.org : (place.org ?? ref.split("/")[0]);
    const { repositories } = new Context(session, { connection, org: owner });
    const repository = await repositories.get(stored?.records.repositoryId ?? ref);
    return new Context(session, { ...base, org: repository.owner, repository });
  }

  announce(message: string): void {
    this.session.runtime.announce(`${this.label}: ${this.redact(message)}`);
  }

  redact(text: string): string {
    return redact(text, textsIn(secretFields(this.kind, this.options).map((name) => this.inputs[name])));
  }

  /** The error that the user sees: it names the resource and holds no secret. */
  async failure(verb: string, cause: unknown): Promise<CharterError> {
    return new CharterError(`${this.label}: ${await this.reasonFor(verb, cause)}`);
  }

  /** The same without the label. */
  async reasonFor(verb: string, cause: unknown): Promise<string> {
    const explained = await this.explain(cause, verb !== "read" && verb !== "plan");
    const fault = explained instanceof CharterError ? "" : "a fault in pulumi-charter, please report it: ";
    return `cannot ${verb}: ${fault}${this.redact(messageOf(explained))}`;
  }

  /** Works out the cause of a refusal. The context of the step tells more than the inputs do. */
  async explain(error: unknown, writing: boolean, context?: Context): Promise<unknown> {
    if (!(error instanceof ApiError)) return error;
    const api = context?.api ?? this.session.client(this.connection);
    return explainRefusal(error, { api, access: this.kind.access(this.inputs), writing, ...context?.where });
  }

  private get server(): string | undefined {
    return this.kind.scope === "instance" ? this.settings.manageUrl : this.settings.baseUrl;
  }

  private get identity(): string[] {
    return identityFields(this.kind).map((field) => fingerprint(field, this.inputs[field.name]));
  }
}

export function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
