import { z } from "zod";
import { STAMPS, accounts, enterpriseNamed, findOrg, intake } from "../../kit";

export const orgIntake = intake(
  z.object({ id: z.number(), login: z.string(), ...STAMPS }),
  (ctx, org) => {
    if (!findOrg(ctx, org.login)) ctx.state(accounts).orgs.push({ ...org, enterpriseId: enterpriseNamed(ctx).id });
  },
  { createsOwners: true },
);
