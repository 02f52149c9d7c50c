import { z } from "zod";
import { CharterError } from "../../api/errors";
import { gql, type GraphqlDocument } from "../../api/graphql";
import { lacksEdition, type Access } from "../../provider/access";
import type { AuditSource } from "../../provider/audit";
import type { Context } from "../../provider/context";
import { readOrganization } from "../../provider/organization";
import { describePlan, planOf } from "../../provider/plans";

/** The settings of an organization that only GraphQL tells, and that only the Enterprise plan has. */
export interface OrgSecurityFields {
  /** It has a SAML identity provider of its own, or one that its enterprise's has replaced. */
  singleSignOn: boolean;
  ipAllowList: boolean;
  /** Notifications go only to addresses in verified or approved domains. */
  restrictsEmailDomains: boolean;
}

const ACCESS: Access = { permissions: ["organization_administration"], scope: "admin:org" };
const MEMBERS: Access = { permissions: ["members"], scope: "read:org" };

const unavailable = (why: string): CharterError => new CharterError(why, { refusal: "unavailable" });

/** One query for each, as they need different permissions and a refused field fails the whole reply. */
async function settingOf<Value>(
  { api, org }: Context,
  query: GraphqlDocument,
  value: z.ZodType<Value>,
): Promise<Value> {
  const plan = await planOf(api, org);
  if (lacksEdition(api, "cloud")) throw unavailable("On GitHub Enterprise Server, the whole server decides this.");
  if (plan && plan !== "enterprise") throw unavailable(`This needs ${describePlan("enterprise")}.`);
  return (await api.graphql(query, { login: org }, z.object({ organization: z.object({ value }) }))).organization.value;
}

const SINGLE_SIGN_ON = gql`
  query ($login: String!) {
    organization(login: $login) {
      value: samlIdentityProvider {
        id
      }
    }
  }
`;

async function hasSingleSignOn(context: Context): Promise<boolean> {
  try {
    if (await settingOf(context, SINGLE_SIGN_ON, z.object({ id: z.string() }).nullable())) return true;
  } catch (error) {
    if (error instanceof CharterError && /enterprise SAML identity provider is available/i.test(error.message))
      return true;
    throw error;
  }
  // Others than owners are told of no provider, and of no base permission either.
  if (context.api.credentialType === "app" || (await readOrganization(context)).default_repository_permission)
    return false;
  throw new CharterError("Only an owner is told whether the organization has single sign-on.");
}

const IP_ALLOW_LIST = gql`
  query ($login: String!) {
    organization(login: $login) {
      value: ipAllowListEnabledSetting
    }
  }
`;
const EMAIL_DOMAINS = gql`
  query ($login: String!) {
    organization(login: $login) {
      value: notificationDeliveryRestrictionEnabledSetting
    }
  }
`;
const isEnabled = z.string().transform((value) => value === "ENABLED");

export const orgSecuritySource: AuditSource<OrgSecurityFields> = {
  access: ACCESS,
  notCopied: true,
  read(view) {
    const setting = (query: GraphqlDocument) => (): Promise<boolean> =>
      view.attempt(ACCESS, undefined, (context) => settingOf(context, query, isEnabled));
    const lookups = {
      singleSignOn: () => view.attempt(MEMBERS, undefined, hasSingleSignOn),
      ipAllowList: setting(IP_ALLOW_LIST),
      restrictsEmailDomains: setting(EMAIL_DOMAINS),
    };
    return Promise.resolve([{ org: view.org, label: "OrgSecurity", fields: {}, lookups }]);
  },
};
