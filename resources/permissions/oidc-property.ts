import { z } from "zod";
import { unless } from "../../api/errors";
import { path } from "../../api/path";
import { defineCollection } from "../../provider/collection";
import type { Context } from "../../provider/context";
import { field } from "../../provider/fields";
import { defineKind, type Observed } from "../../provider/kind";
import { sameName } from "../../provider/location";
import { MissingReferenceError } from "../../provider/referent";

const claimReply = z.union([
  z.object({ custom_property_name: z.string(), inclusion_source: z.string().optional() }),
  // The published example has this field name, and its schema the other.
  z
    .object({ property_name: z.string(), inclusion_source: z.string().optional() })
    .transform(({ property_name, inclusion_source }) => ({ custom_property_name: property_name, inclusion_source })),
]);
type Claim = z.output<typeof claimReply>;

const propertyReply = z.object({ property_name: z.string() }).transform(({ property_name }) => property_name);

const pathOf = ({ org }: Context): string => path`/orgs/${org}/actions/oidc/customization/properties/repo`;

const claims = defineCollection(claimReply, (context) => ({
  path: pathOf(context),
  keyOf: (claim) => claim.custom_property_name.toLowerCase(),
}));

/** Reading the properties takes another permission. Without it, the server's answer to the write must tell. */
async function requireProperty(name: string, context: Context): Promise<void> {
  const schema = path`/orgs/${context.org}/properties/schema`;
  const read = (): Promise<string[] | undefined> => unless([403, 404], context.api.get(schema, z.array(propertyReply)));
  const lacks = (names: string[] | undefined): boolean => names?.every((each) => !sameName(each, name)) ?? false;
  // Another provider may have made it since the shared read.
  if (!lacks(await context.shared(schema, read)) || !lacks(await read())) return;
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
    customPropertyName: field(
      z.string().regex(/^[\w$#-]{1,75}$/, "must be 1 to 75 letters, digits, _, -, $ or #"),
      "The name of a custom property that exists.",
      { identity: "fixed", caseless: true },
    ),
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
