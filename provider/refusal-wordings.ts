import type { Cause } from "../api/errors";

/** A refusal that is recognized by its message, because each of these statuses has other causes too. */
export interface Wording {
  statuses: number[];
  says: RegExp;
  /** Absent where the message only needs an explanation. */
  cause?: Cause;
  /** A whole sentence. It is kept in the state, so it quotes nothing. */
  why: string;
}

const LACKING_PLAN = "The organization's plan does not include this.";

/** The first match wins. */
export const WORDINGS: Wording[] = [
  {
    statuses: [402],
    says: /^/,
    cause: "unavailable",
    why: "It needs a payment method or a budget in the organization's billing.",
  },
  {
    statuses: [403, 404, 422],
    says: /^upgrade to \w+ (pro|team|enterprise)/i,
    cause: "unavailable",
    why: LACKING_PLAN,
  },
  { statuses: [403, 404], says: /hosted runners are not supported/i, cause: "unavailable", why: LACKING_PLAN },
  {
    statuses: [422],
    says: /key is already in use/i,
    why:
      "A key can be used only once on the server. Another repository or a user has it, or it is in this repository and " +
      "hidden from this credential. To move a key, set the option `deleteBeforeReplace`.",
  },
  {
    statuses: [422],
    says: /deploy keys are disabled/i,
    cause: "not applicable",
    why: "A policy of the organization or enterprise has turned deploy keys off.",
  },
  {
    statuses: [422],
    says: /private-only repository creation policy is not allowed/i,
    cause: "unavailable",
    why: "Letting members create private repositories but no public ones needs the Enterprise plan.",
  },
  {
    statuses: [422],
    says: /associated with an enterprise can set visibility to internal/i,
    cause: "unavailable",
    why: "An internal repository needs the Enterprise plan.",
  },
  { statuses: [422], says: /current plan does not support \w+ pages/i, cause: "unavailable", why: LACKING_PLAN },
  {
    statuses: [400],
    says: /private pages is not enabled/i,
    cause: "unavailable",
    why: "Only a private or internal repository on Enterprise Cloud can have a private site.",
  },
  {
    statuses: [403],
    says: /security must be enabled for this repository to use code scanning/i,
    cause: "not applicable",
    why: "Code scanning needs GitHub Code Security here. Turn that on for the repository first.",
  },
  {
    statuses: [422],
    says: /cannot assign \S+ permission of/i,
    why: "A member's role on a repository cannot be lower than the organization's base permission.",
  },
  { statuses: [422], says: /ensure the billing plan supports/i, cause: "unavailable", why: LACKING_PLAN },
  {
    statuses: [403, 422],
    says: /advanced security has not been purchased/i,
    cause: "unavailable",
    why: "It needs a paid security product, which the organization has not bought.",
  },
  {
    statuses: [400, 403],
    says: /not part of (an )?externally managed enterprise/i,
    cause: "unavailable",
    why: "The organization's members are not managed by an identity provider.",
  },
  {
    statuses: [403],
    says: /^(FORBIDDEN: )?(this )?repository (was|is|has been) archived/i,
    cause: "not applicable",
    why: "The repository is archived: unarchive it to change it.",
  },
  {
    statuses: [409],
    says: /^git repository is empty/i,
    cause: "not applicable",
    why: "The repository is empty: it needs a first commit.",
  },
  {
    statuses: [403, 422],
    says: /not allowed for private repositories|only applies to public repositories/i,
    cause: "not applicable",
    why: "Only a public repository has this.",
  },
  {
    statuses: [403, 422],
    says: /not allowed for public repositories|only applies to (internal and )?private (and internal )?repositories/i,
    cause: "not applicable",
    why: "Only a private or internal repository has this.",
  },
  {
    statuses: [403, 409, 422],
    says: /\bactions (is|are|has been) (disabled|not enabled)/i,
    cause: "not applicable",
    why: "Actions is turned off here.",
  },
];
