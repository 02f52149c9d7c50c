import { z } from "zod";
import { STAMPS, accounts, enterpriseNamed, findOrg, intake } from "../../kit";
import { ORG_SETTING_NAMES, changeOrgSettings, unreadOrgSettings } from "../../model/org-settings";

/** The real address is someone's own, and stays out of a copy. */
const WITHHELD_ADDRESS = "withheld@example.invalid";

export const orgIntake = intake(
  z.looseObject({ id: z.number(), login: z.string(), ...STAMPS }),
  (ctx, reply) => {
    const { id, login, created_at, updated_at } = reply;
    if (findOrg(ctx, login)) return;
    ctx.state(accounts).orgs.push({ id, login, created_at, updated_at, enterpriseId: enterpriseNamed(ctx).id });
    const told = ORG_SETTING_NAMES.filter((name) => reply[name] !== undefined);
    changeOrgSettings(ctx, id, Object.fromEntries(told.map((name) => [name, reply[name]])));
    if (reply.billing_email) changeOrgSettings(ctx, id, { billing_email: WITHHELD_ADDRESS });
    // An empty part of the profile is left out of every reply.
    const isProfile = (name: string): boolean => /^(name|company|blog|location|email|twitter_username)$/.test(name);
    const unread = ORG_SETTING_NAMES.filter((name) => !told.includes(name) && !isProfile(name));
    if (unread.length > 0) ctx.state(unreadOrgSettings)[id] = unread;
  },
  { createsOwners: true },
);
