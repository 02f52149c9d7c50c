import { z } from "zod";
import { type Route, invalid, reply, route } from "../../kit";
import { publicKey, unseal } from "./keys";
import {
  type Collection,
  LARGEST_VALUE,
  checkName,
  checkRoom,
  entriesOf,
  nameInPath,
  scopeOf,
  sharingInBody,
} from "./store";
import { publicKeyIntake } from "./intakes";

const sealed = z.object({ encrypted_value: z.base64(), key_id: z.string() });

export function secretRoutes(of: Collection): Route[] {
  return [
    route(`GET ${of.path}/public-key`, of.access, (ctx) => publicKey(ctx, scopeOf(ctx, of)), publicKeyIntake(of)),

    route(`PUT ${of.entryPath}`, of.access, (ctx) => {
      const all = entriesOf(ctx, of);
      const name = checkName(nameInPath(ctx, of));
      const body = ctx.body(sealed);
      const sharing = sharingInBody(ctx, of);
      const value = unseal(ctx, scopeOf(ctx, of), body.key_id, body.encrypted_value);
      if (value.length > LARGEST_VALUE) throw invalid("encrypted_value", "A value has at most 48 KB.");
      const before = all[name];
      if (!before) checkRoom(ctx, of);
      const stamp = ctx.roundedStamp(before?.updated_at);
      all[name] = {
        name,
        value: value.toString(),
        ...sharing,
        created_at: before?.created_at ?? stamp,
        updated_at: stamp,
      };
      return before ? undefined : reply(201, {});
    }),
  ];
}
