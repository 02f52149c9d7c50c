import { z } from "zod";
import { path } from "../../api/path";
import { defineCollection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import { field } from "../../provider/fields";
import { defineKind, type Observed } from "../../provider/kind";
import { MissingReferenceError } from "../../provider/referent";
import { definitionsIfShown } from "../properties/at-creation";
import { properties, propertyName } from "../properties/definitions";

const claimReply = z.union([
  z.object({ custom_property_name: z.string(), inclusion_source: z.string().optional() }),
  // The published example has this field name, and its schema the other.
  z
    .object({ property_name: z.string(), inclusion_source: z.string().optional() })
    .transform(({ property_name, inclusion_source }) => ({ custom_property_name: property_name, inclusion_source })),
]);
type Claim = z.output<typeof claimReply>;

const pathOf = ({ org }: Context): string => path`/orgs/${org}/actions/oidc/customization/properties/repo`;

const claims = defineCollection(claimReply, (context) => ({
  path: pathOf(context),
  keyOf: (claim) => claim.custom_property_name.toLowerCase(),
}));

/**
 * Reading the properties takes another permission. Without it, the server's answer to the write must tell. So it must
 * where none is listed, as the sandbox takes any name.
 */
async function requireProperty(name: string, context: Context): Promise<void> {
  const isLacking = async (): Promise<boolean> => {
    const known = await definitionsIfShown(context);
    return known !== undefined && known.size > 0 && !known.has(name.toLowerCase());
  };
  if (!(await isLacking())) return;
  // Another provider may have made it since the shared read.
  context.prepareToWrite("fresh");
  if (!(await isLacking())) return;
  throw new MissingReferenceError(`customPropertyName: ${context.org} has no such custom property. Create it first.`);
}

function observe(claim: Claim): Observed<{ customPropertyName: string }> & { facts?: undefined } {
  const values = { customPropertyName: claim.custom_property_name };
  return { values, builtIn: claim.inclusion_source === "enterprise" };
}

export const orgOidcPropertyClaim = defineKind({
  name: "OrgOidcPropertyClaim",
  description:
    "A custom property of repositories that the OIDC tokens of an organization carry as a claim.\n\n" +
    "One that the enterprise includes can be adopted, and is never deleted.",
  scope: "org",
  inputs: {
    customPropertyName: field(propertyName, "The name of a custom property that exists.", {
      identity: "fixed",
      caseless: true,
      refersTo: properties,
    }),
  },
  access: () => ({ permissions: ["organization_administration"], scope: "admin:org", edition: "cloud" }),

  async find({ customPropertyName }, context) {
    const claim = await claims(context).find(customPropertyName.toLowerCase());
    return claim && observe(claim);
  },
  list: async (context) => (await claims(context).all()).map(observe),
  async create({ customPropertyName }, context) {
    await requireProperty(customPropertyName, context);
    const claim = { custom_property_name: customPropertyName };
    await context.api.post(pathOf(context), claim);
    await claims(context).record(claim);
  },
  update: () => Promise.resolve(),
  async remove({ customPropertyName }, { values }, context) {
    await context.api.delete(pathOf(context) + path`/${values.customPropertyName ?? customPropertyName}`);
    await claims(context).forget(customPropertyName.toLowerCase());
  },
});
