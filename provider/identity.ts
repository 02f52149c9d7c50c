import { fingerprint, identityFields } from "./compare";
import type { Context } from "./context";
import type { Props } from "./fields";
import type { Kind } from "./kind";
import { findOrganization } from "./organization";
import { parentFields } from "./references";
import type { Ref } from "./referent";
import { isInOrg } from "./location";

/**
 * Identifies an object for the lifecycle, plan, prune, drift and export. The keys are made of the server's ids and
 * hold no URL, so they stay the same through a rename, and under another host name of the server.
 */
export interface Identity {
  /** The URL from the settings. A server that was restored from another's backup has the same keys. */
  server: string;
  /** Made of the owner and the object's name. It may hold a credential. */
  key: string;
  /** Made of the owner and the object's id, if it has one. */
  idKey?: string;
  /** What distinguishes it from other objects of the same kind and owner. */
  names: string | string[];
  /** False if the organization was not found. The keys then hold its name in place of its id. */
  resolved: boolean;
}

export async function identify(kind: Kind, inputs: Props, context: Context, id = context.id): Promise<Identity> {
  const { baseUrl, manageUrl = "" } = context.api.settings;
  const server = kind.scope === "instance" ? manageUrl : baseUrl;
  const { owner, resolved } = await ownerOf(kind, inputs, context);
  const names = (await kind.identify?.(inputs, context)) ?? (await namesWithParentIds(kind, inputs, context));
  const key = JSON.stringify([kind.name, owner, names]);
  return { server, key, idKey: id && JSON.stringify([kind.name, owner, "id", id]), names, resolved };
}

/** The identity fields, each in its canonical form. */
export function declaredNames(kind: Kind, inputs: Props): string[] {
  return identityFields(kind).map((field) => fingerprint(field, inputs[field.name]));
}

/** A parent that does not exist is identified by its name. */
async function namesWithParentIds(kind: Kind, inputs: Props, context: Context): Promise<string[]> {
  const parents = parentFields(kind);
  if (parents.length === 0) return declaredNames(kind, inputs);
  const ids = parents.map(async ({ name, refersTo }): Promise<[string, unknown]> => {
    const id = refersTo && (await context.refs(refersTo).idOf(inputs[name] as Ref));
    return [name, id ?? inputs[name]];
  });
  return declaredNames(kind, { ...inputs, ...Object.fromEntries(await Promise.all(ids)) });
}

/** Includes the creation time, because two servers can use the same id. */
async function ownerOf(kind: Kind, inputs: Props, context: Context): Promise<{ owner: unknown; resolved: boolean }> {
  if (kind.scope === "repository") {
    return { owner: [context.repository.id, context.repository.createdAt], resolved: true };
  }
  if (kind.scope === "instance") return { owner: kind.identify ? "" : context.api.settings.manageUrl, resolved: true };
  if (!isInOrg(kind, inputs)) return { owner: String(inputs.enterprise).toLowerCase(), resolved: true };
  const found = await findOrganization(context.api, context.org);
  return { owner: found ? [found.id, found.createdAt] : context.org.toLowerCase(), resolved: found !== undefined };
}
