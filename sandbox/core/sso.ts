import { randomBytes } from "node:crypto";
import type { Context } from "./context";
import { refuse } from "./reply";

export const SIGN_ON_REQUIRED =
  "Resource protected by organization SAML enforcement. You must grant your Personal Access token access to this organization.";

/** The listings that span organizations. */
const SPANNING = /^\/(search\/\w+|notifications)$/;

/**
 * Refuses a token that an organization with single sign-on has not authorized, even for what is public. A listing that
 * spans organizations succeeds without their private parts, which only a header tells.
 */
export function checkSingleSignOn(ctx: Context): void {
  const { unauthorizedOrgIds: ids = [] } = ctx.caller;
  const { org } = ctx.parents;
  const header = `x-${ctx.settings.dialect}-sso`;
  if (org && ids.includes(org.id)) {
    const address = ctx.webUrl(`/orgs/${org.login}/sso?authorization_request=${randomBytes(16).toString("hex")}`);
    throw refuse(403, SIGN_ON_REQUIRED, { [header]: `required; url=${address}` });
  }
  const { method, path } = ctx.visit.match.route;
  if (ids.length > 0 && method === "GET" && SPANNING.test(path)) {
    ctx.replyHeaders[header] = `partial-results; organizations=${ids.join(",")}`;
  }
}
