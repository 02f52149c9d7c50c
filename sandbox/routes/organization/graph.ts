import { z } from "zod";
import type { Field } from "../../graphql/graph";
import { type Context, GraphqlRefusal, type Org, field, fieldIntake, graph, requireAccess, slice } from "../../kit";
import { orgRoleOf } from "../../model/people";

export interface OrgSecurity {
  /** With `replaced`, the organization has a provider and its enterprise has one too. */
  saml?: "own" | "replaced";
  ipAllowList?: boolean;
  restrictsNotifications?: boolean;
}

/** What only the web interface sets, by the organization's id. */
export const orgSecurity = slice<Record<number, OrgSecurity>>("orgSecurity", () => ({}));

const securityOf = (ctx: Context, { id }: Org): OrgSecurity => (ctx.state(orgSecurity)[id] ??= {});

const types = `
  enum IpAllowListEnabledSettingValue { DISABLED, ENABLED }
  enum NotificationRestrictionSettingValue { DISABLED, ENABLED }
  type OrganizationIdentityProvider { id: ID! }
  extend type Organization {
    ipAllowListEnabledSetting: IpAllowListEnabledSettingValue!
    notificationDeliveryRestrictionEnabledSetting: NotificationRestrictionSettingValue!
    samlIdentityProvider: OrganizationIdentityProvider
  }`;

function setting(name: "ipAllowList" | "restrictsNotifications"): Field {
  return field(
    (ctx, org: Org) => {
      requireAccess(ctx, org.id, { permission: "organization_administration" });
      return securityOf(ctx, org)[name] ? "ENABLED" : "DISABLED";
    },
    fieldIntake(z.string(), (ctx, org: Org, value) => void (securityOf(ctx, org)[name] = value === "ENABLED")),
  );
}

/** A member who is no owner is told of none. */
function identityProvider(ctx: Context, org: Org): object | null {
  requireAccess(ctx, org.id, { permission: "members", scopes: ["read:org", "admin:org"] });
  const { saml } = securityOf(ctx, org);
  if (!saml || orgRoleOf(ctx, org.id, ctx.user.id) === "member") return null;
  if (saml === "own") return { id: org.id };
  throw new GraphqlRefusal(
    "FORBIDDEN",
    "The Organization's SAML identity provider is disabled when an Enterprise SAML identity provider is available.",
  );
}

export const organizationGraph = graph("organization", {
  types,
  fields: {
    Organization: {
      ipAllowListEnabledSetting: setting("ipAllowList"),
      notificationDeliveryRestrictionEnabledSetting: setting("restrictsNotifications"),
      samlIdentityProvider: field(
        identityProvider,
        fieldIntake(
          z.unknown(),
          (ctx, org: Org, value) => void (securityOf(ctx, org).saml = value ? "own" : undefined),
        ),
      ),
    },
  },
});
