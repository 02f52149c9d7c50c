import { z } from "zod";
import type { Client } from "../../api/client";
import { listWhole } from "../../api/listing";
import { path } from "../../api/path";
import type { Context } from "../../provider/context";
import { textsOf, valueReply } from "./definitions";

export type Values = Record<string, string | string[]>;

/** A property without a value may be listed as null, or not at all. */
const valuesReply = z
  .array(z.object({ property_name: z.string(), value: valueReply }))
  .transform((all): Values =>
    Object.fromEntries(
      all.flatMap(({ property_name, value }) => (value && textsOf(value).length > 0 ? [[property_name, value]] : [])),
    ),
  );

const listedReply = z.object({ repository_id: z.number(), repository_name: z.string(), properties: valuesReply });
export type Holder = z.output<typeof listedReply>;

const pathOf = (org: string): string => path`/orgs/${org}/properties/values`;

/** The values of every repository that the credential sees, defaults included, by the repository's id. */
export async function listValues(api: Client, org: string): Promise<Map<number, Holder>> {
  const spec = { path: pathOf(org), schema: listedReply, keyOf: (each: Holder) => String(each.repository_id) };
  return new Map((await listWhole(api, spec)).map((each) => [each.repository_id, each]));
}

export function sharedValues(context: Context): Promise<Map<number, Holder>> {
  return context.shared(pathOf(context.org.toLowerCase()), () => listValues(context.api, context.org));
}

/** A change of a definition can change the value of every repository. */
export function forgetValues(context: Context): void {
  context.forget(pathOf(context.org.toLowerCase()));
}

/** One listing serves all repositories. Only a new one, or a read after a write, costs a request of its own. */
export async function valuesOfRepository(context: Context): Promise<Values> {
  const { api, repository, look } = context;
  const listed = look === "fresh" ? undefined : (await sharedValues(context)).get(repository.id);
  return listed?.properties ?? api.get(`${repository.path}/properties/values`, valuesReply);
}

export function valueIn<Held>(values: Record<string, Held>, name: string): Held | undefined {
  return Object.entries(values).find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1];
}
