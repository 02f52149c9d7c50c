import { ApiError, CharterError, messageOf } from "../api/errors";
import { redact } from "../api/masking";
import type { Settings } from "../api/settings";
import { MASK, printable } from "../api/text";
import { hasUnknown, identityFields } from "./compare";
import { Context } from "./context";
import type { Props, RepositoryRef } from "./fields";
import { declaredNames, identify, type Identity } from "./identity";
import type { Kind } from "./kind";
import { locate, rebind, type Remembered } from "./locate";
import { locationOf, type Location } from "./location";
import { Pins } from "./pins";
import { referencesIn, type Reference } from "./references";
import { explainRefusal } from "./refusal";
import type { Session } from "./session";
import { secretFields, type Options, type Records } from "./state";

/** One resource during a lifecycle step: its location, its identity and its label in messages. */
export class ResourceHandle {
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

  get location(): Location {
    return locationOf(this.kind, this.inputs, this.settings);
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

  /** The identity as declared. It needs no request, so a repository's name and its id give different keys. */
  get declaredKey(): string | undefined {
    const { kind, inputs } = this;
    const parts = [
      inputs.org,
      inputs.repository,
      inputs.connection,
      identityFields(kind).map(({ name }) => inputs[name]),
    ];
    if (kind.nature === "action" || hasUnknown(parts)) return undefined;
    const { server, org } = this.location;
    const owner = [org, inputs.repository as RepositoryRef | undefined].filter(Boolean).join("/");
    return JSON.stringify([kind.name, server, owner.toLowerCase(), declaredNames(kind, inputs)]);
  }

  /** The identity, resolved to the server's ids. */
  identity(context: Context, id?: string): Promise<Identity> {
    return identify(this.kind, this.inputs, context, id);
  }

  /** Finds the organization or the repository, by the ids in `stored` where there are any. */
  async open(location: Location = this.location, stored?: Remembered, { toWrite = false } = {}): Promise<Context> {
    const { session, connection, kind, options } = this;
    const { id, memo, declared } = stored?.records ?? {};
    const found = await locate(this, location, stored, toWrite);
    const secrets = secretFields(kind, options);
    if (secrets.includes("org")) session.learnSecretName(this.inputs.org, found.org);
    if (secrets.includes("repository")) session.learnSecretName(this.inputs.repository, found.repository?.name);
    return new Context(session, {
      org: found.org,
      ownerId: found.ownerId,
      repository: found.repository,
      connection,
      announce: (message) => this.announce(message),
      secrets,
      id,
      memo,
      asDeclared: stored && { ...(stored.inputs ?? this.inputs), ...declared },
      notice: (input, message) => this.notice(input, message),
      inputs: this.inputs,
      pins: this.pinsFrom(stored, toWrite),
      outputs: stored?.outputs,
    });
  }

  /** The ids that the state has for the names in the inputs. A read uses declared values, not drifted ones. */
  pinsFrom(stored?: Remembered, toWrite = true): Pins {
    const { pins, declared } = stored?.records ?? {};
    return new Pins({
      stored: pins,
      storedInputs: stored?.inputs ?? this.inputs,
      references: this.pinnable({ ...this.inputs, ...(!toWrite && declared) }),
      secrets: secretFields(this.kind, this.options),
      notice: (input, message) => this.notice(input, message),
    });
  }

  /** Opens a resource at the location in its state. */
  async reopen(stored: Remembered, options?: { toWrite?: boolean }): Promise<Context> {
    return this.open(await rebind(this, stored), stored, options);
  }

  /** The ids that let the next run find the same owner and repositories after a rename. */
  idsIn(context: Context, inputs = this.inputs): Pick<Records, "ownerId" | "repositoryId" | "pins"> {
    const { ownerId, repository } = context.where;
    return {
      ownerId,
      repositoryId: repository?.id,
      pins: context.pins.toStore(this.pinnable(inputs)),
    };
  }

  /** Reports, once a run, that something an input names was renamed. Silent if that input is secret. */
  notice(input: string, message: string): void {
    const isSecret = secretFields(this.kind, this.options).some((name) => [input, "org"].includes(name));
    if (!isSecret) this.session.notice(printable(this.redact(message)));
  }

  announce(message: string): void {
    this.session.runtime.announce(`${this.label}: ${this.redact(message)}`);
  }

  redact(text: string): string {
    const values = secretFields(this.kind, this.options).map((name) => this.inputs[name]);
    return redact(text, [...values, ...values.map((value) => this.session.secretNamesOf(value))]);
  }

  /** The error that the user sees: it names the resource and holds no secret. */
  async failure(verb: string, cause: unknown): Promise<CharterError> {
    return new CharterError(`${this.label}: ${await this.reasonFor(verb, cause)}`);
  }

  /** The text of `failure`, without the label. */
  async reasonFor(verb: string, cause: unknown): Promise<string> {
    const explained = await this.explain(cause, verb !== "read" && verb !== "plan");
    const fault = explained instanceof CharterError ? "" : "a fault in pulumi-charter, please report it: ";
    return `cannot ${verb}: ${fault}${this.redact(messageOf(explained))}`;
  }

  /** Finds the cause of a refusal. Pass the step's context if there is one, as it allows a more exact answer. */
  async explain(error: unknown, writing: boolean, context?: Context): Promise<unknown> {
    if (!(error instanceof ApiError)) return error;
    const api = context?.api ?? this.session.client(this.connection);
    return explainRefusal(error, { api, access: this.kind.access(this.inputs), writing, ...context?.where });
  }

  /** Omits the resource's own repository, whose id the state stores separately. */
  private pinnable(inputs: Props): Reference[] {
    return referencesIn(this.kind, { ...inputs, repository: undefined });
  }
}

export function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
