import { z } from "zod";
import { type Context, type Route, found, intake, invalid, refuse, reply, route, sameName, slice } from "../../kit";
import { ACTIONS, ADMINISTRATION, type Setting, settingRoutes } from "./setting";

const template = {
  include_claim_keys: z
    .array(z.string().regex(/^\w+$/))
    .refine((keys) => new Set(keys).size === keys.length, "Claim keys must be unique.")
    .optional(),
  use_immutable_subject: z.boolean().optional(),
};

const orgSubject: Setting = {
  path: "oidc/customization/sub",
  body: z.object(template),
  defaults: { include_claim_keys: ["repo", "context"], use_immutable_subject: false },
  replaces: true,
  status: 201,
};

const repoSubject: Setting = {
  ...orgSubject,
  body: z.object({ use_default: z.boolean(), ...template }),
  defaults: { use_default: true, use_immutable_subject: false },
  access: { permission: "actions" },
  format: (_, values) => (values.use_default ? { ...values, include_claim_keys: undefined } : values),
};

interface Inclusion {
  custom_property_name: string;
  inclusion_source: "organization" | "enterprise";
}

/** The custom properties that tokens carry, by organization id. A test can add one whose source is `enterprise`. */
export const propertyClaims = slice<Record<number, Inclusion[]>>("oidc property claims", () => ({}));

const PROPERTIES = `${ACTIONS.org}/oidc/customization/properties/repo` as const;
const access = { ...ADMINISTRATION.org, only: "cloud" } as const;
const claimsOf = (ctx: Context): Inclusion[] => (ctx.state(propertyClaims)[ctx.org.id] ??= []);
const claimFor = (ctx: Context, name: string): Inclusion | undefined =>
  claimsOf(ctx).find((claim) => sameName(claim.custom_property_name, name));

const source = { inclusion_source: z.enum(["organization", "enterprise"]).default("organization") };
const recordedClaim = z.union([
  z.object({ custom_property_name: z.string(), ...source }),
  // GitHub's example of the reply has this name for the field, and its schema has the other.
  z
    .object({ property_name: z.string(), ...source })
    .transform(({ property_name, ...rest }) => ({ custom_property_name: property_name, ...rest })),
]);
const claimsIntake = intake(z.array(recordedClaim), (ctx, claims) => claimsOf(ctx).push(...claims));

export const oidcRoutes: Route[] = [
  ...settingRoutes("org", orgSubject),
  ...settingRoutes("repo", repoSubject),
  route(`GET ${PROPERTIES}`, access, claimsOf, claimsIntake),
  route(`POST ${PROPERTIES}`, access, (ctx) => {
    const { custom_property_name } = ctx.body(z.object({ custom_property_name: z.string().min(1) }));
    if (claimFor(ctx, custom_property_name)) {
      throw invalid("custom_property_name", "This property is included already.", "already_exists");
    }
    const claim: Inclusion = { custom_property_name, inclusion_source: "organization" };
    claimsOf(ctx).push(claim);
    return reply(201, claim);
  }),
  route(`DELETE ${PROPERTIES}/{custom_property_name}`, access, (ctx) => {
    const claim = found(claimFor(ctx, ctx.param("custom_property_name")));
    if (claim.inclusion_source === "enterprise") throw refuse(400, "The enterprise includes this property.");
    claimsOf(ctx).splice(claimsOf(ctx).indexOf(claim), 1);
  }),
];
