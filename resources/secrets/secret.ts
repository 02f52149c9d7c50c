import { z } from "zod";
import { CharterError } from "../../api/errors";
import type { Reply } from "../../api/request";
import type { Context } from "../../provider/context";
import { field } from "../../provider/fields";
import { kindOver, type Change, type Constraint, type Kind } from "../../provider/kind";
import { notApplicable } from "../../provider/refusal";
import { sightOf } from "../../provider/sight";
import { writeSelection } from "../../provider/selection";
import { Entries } from "./entries";
import {
  entryAudit,
  entryName,
  entryValue,
  MAX_VALUE_BYTES,
  selectedOnly,
  type EntryFacts,
  type EntryInputs,
} from "./fields";
import { warnIfOutOfReach } from "./reach";
import type { Scope } from "./scopes";
import { SEAL_BYTES, sendSealed, type Sealed } from "./seal";
import { isOverwritten, judgeValue, noteWrite } from "./stamp";

export type SecretInputs = EntryInputs & {
  value?: string;
  encryptedValue?: string;
  keyId?: string;
  ignoreValueDrift?: boolean;
};

const NO_VALUE = "It does not exist on the server. Give a value to create it.";
const VALUE_FIELDS = ["value", "encryptedValue", "keyId"];

const sealedBox = z
  .base64("must be Base64")
  .refine((text) => Buffer.byteLength(text, "base64") > SEAL_BYTES, "is too short to be a sealed box")
  .refine((text) => Buffer.byteLength(text, "base64") <= SEAL_BYTES + MAX_VALUE_BYTES, "must hold at most 48 KB");

const secretFields = {
  name: field(entryName, "The name, which is case-insensitive.", { identity: "fixed", caseless: true }),
  value: field(entryValue.optional(), "The value, at most 48 KB. Leave it out to adopt a secret and never write it.", {
    secret: true,
  }),
  encryptedValue: field(sealedBox.optional(), "In place of `value`: a sealed box in Base64.", { secret: true }),
  keyId: field(z.string().min(1).optional(), "The id of the public key that `encryptedValue` was sealed with."),
  ignoreValueDrift: field(
    z.boolean().default(false),
    "Let others overwrite the value. It is then written only to create the secret, or when the declared value changes.",
    { local: true, setByIgnoring: ["value", "encryptedValue"] },
  ),
};

const constraints: Constraint<SecretInputs>[] = [
  selectedOnly,
  (inputs) =>
    inputs.encryptedValue !== undefined &&
    inputs.value !== undefined && { field: "encryptedValue", reason: "cannot be given together with value" },
  ({ encryptedValue, keyId }) =>
    (encryptedValue === undefined) !== (keyId === undefined) && {
      field: "keyId",
      reason: "must be given together with encryptedValue, and only then",
    },
];

function valueField(inputs: SecretInputs): string | undefined {
  return (["value", "encryptedValue"] as const).find((name) => inputs[name] !== undefined);
}

/** A PUT always carries a value, so it needs one that is in hand and meant to replace the server's. */
function mayPut(inputs: SecretInputs, { edited }: Change<SecretInputs>): boolean {
  return (
    valueField(inputs) !== undefined && (!inputs.ignoreValueDrift || VALUE_FIELDS.some((name) => edited.has(name)))
  );
}

/**
 * The grants to send with a value. A PUT replaces them, and may empty them if it names none, so it cannot be made where
 * some are out of sight.
 */
async function grantsToSend(
  secrets: Entries,
  inputs: SecretInputs,
  exists: boolean,
  context: Context,
): Promise<number[] | undefined> {
  const { name, visibility, repositories } = inputs;
  const ids = repositories && (await context.repositories.ids(repositories));
  if (!exists || visibility !== "selected") return ids;
  const sight = await sightOf(context);
  if (ids && sight.is === "full") return ids;
  const { seen, hidden } = await secrets.grants(name);
  if (hidden) {
    throw new CharterError(
      `writing the value would replace its grants, of which some may be hidden. ${hidden} ` +
        "Use a credential that sees all repositories.",
    );
  }
  if (!ids && sight.is === "unknown") {
    throw new CharterError(
      "writing the value would replace its grants, and the server does not tell whether the credential sees all " +
        `repositories of ${context.org}. Give it organization_administration: read, or declare repositories.`,
    );
  }
  return ids ?? seen.map(({ id }) => id);
}

async function put(secrets: Entries, inputs: SecretInputs, exists: boolean, context: Context): Promise<void> {
  const { name, value, encryptedValue = "", keyId = "", visibility } = inputs;
  const granted = await grantsToSend(secrets, inputs, exists, context);
  // For Dependabot, this route has refused ids that are numbers.
  const ids = inputs.family === "dependabot" ? granted?.map(String) : granted;
  const send = (sealed: Sealed): Promise<Reply> =>
    context.api.put(secrets.pathOf(name), { ...sealed, visibility, selected_repository_ids: ids });
  const { date } = await secrets.writing(() =>
    value === undefined
      ? send({ encrypted_value: encryptedValue, key_id: keyId })
      : sendSealed(value, `${secrets.path}/public-key`, context, send),
  );
  noteWrite(date, context);
  await secrets.collection.record({ name, visibility, updated_at: new Date(date).toISOString() });
}

async function update(
  secrets: Entries,
  inputs: SecretInputs,
  change: Change<SecretInputs>,
  context: Context,
): Promise<void> {
  const writable = mayPut(inputs, change);
  if (writable && [...VALUE_FIELDS, "visibility"].some((name) => change.changed.has(name))) {
    return put(secrets, inputs, true, context);
  }
  if (!change.changed.has("repositories") || !inputs.repositories) return;
  const ids = await context.repositories.ids(inputs.repositories);
  // A change of grants moves the stamp, which would hide an overwrite that no refresh has seen yet.
  const current = valueField(inputs) && (await secrets.collection.fetch(inputs.name));
  const intact = current && !isOverwritten(current.updated_at, context);
  if (writable && !intact) return put(secrets, inputs, true, context);
  const date = await writeSelection(secrets.grantsPath(inputs.name), ids, context);
  if (intact && date !== undefined) noteWrite(date, context);
}

export function secretKind(scope: Scope): Kind<SecretInputs, EntryFacts> {
  const secrets = (inputs: SecretInputs, context: Context): Entries => new Entries(scope, "secrets", inputs, context);
  return kindOver<SecretInputs, EntryFacts>(
    { ...secretFields, ...scope.inputs("secrets") },
    {
      name: `${scope.prefix}Secret`,
      description:
        `A secret of ${scope.owner}.\n\nGitHub never returns the value, so it counts as drifted when the secret's ` +
        "time stamp is over a second later than this resource's last write. An overwrite within three seconds can go unseen" +
        (scope.level === "org" ? ", and a grant made elsewhere can look like one." : "."),
      scope: scope.level,
      variants: scope.variants?.("secrets"),
      keepsOmitted: ["repositories"],
      audit: entryAudit,
      constraints,
      access: (inputs) => scope.access("secrets", inputs),
      guard: {
        fields: ["visibility"],
        refuse: (inputs, change) =>
          change.changed.has("visibility") &&
          !mayPut(inputs, change) && {
            field: "visibility",
            reason:
              `is "${change.live.values.visibility ?? ""}" on the server, and can change only together with the value. ` +
              "Declare it as it is, or give a value whose drift is not ignored.",
          },
      },

      async find(inputs, context) {
        const live = await secrets(inputs, context).find(inputs);
        const watched = inputs.ignoreValueDrift ? undefined : valueField(inputs);
        return (
          live && { ...live, ...(watched ? judgeValue(watched, live.facts?.updatedAt, context) : { unwatched: true }) }
        );
      },
      list: (context, variant, detailed) => Entries.list(scope, "secrets", context, variant, detailed),
      irreplaceable: (inputs) => !valueField(inputs) && NO_VALUE,
      async create(inputs, context) {
        if (!valueField(inputs)) throw notApplicable(NO_VALUE);
        await put(secrets(inputs, context), inputs, false, context);
        await warnIfOutOfReach(inputs, context);
      },
      async update(inputs, change, context) {
        await update(secrets(inputs, context), inputs, change, context);
        await warnIfOutOfReach(inputs, context);
      },
      remove: (inputs, _live, context) => secrets(inputs, context).remove(inputs.name),
    },
  );
}
