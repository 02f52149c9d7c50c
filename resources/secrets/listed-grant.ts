import { CharterError } from "../../api/errors";
import type { Context } from "../../provider/context";
import type { RepositoryRef } from "../../provider/fields";
import type { CommonInputs, Kind } from "../../provider/kind";
import { sameName } from "../../provider/location";

type Grant = CommonInputs & { name: string; family: string };

/** Whether the program's secret or variable has the grant in its `repositories`. Fails if that cannot be told. */
export async function isListedBy(owner: Kind, grant: Grant, context: Context): Promise<boolean> {
  const { org: defaultOrg } = context.api.settings;
  const names = (ref: RepositoryRef): Promise<boolean> =>
    context.repositories.find(ref).then((found) => ref === grant.repository || found?.id === context.repository.id);

  for (const { inputs, unknown } of context.declared(owner)) {
    const { name, family = "actions", org = defaultOrg, connection } = inputs as Partial<Grant>;
    const listed = (inputs.repositories ?? []) as RepositoryRef[];
    const hidden = unknown.filter((input) => inputs[input] === undefined);
    const agreeing = {
      name: sameName(name, grant.name),
      family: family === grant.family,
      org: [context.org, grant.org].some((own) => own !== undefined && sameName(own, org)),
      connection: connection === grant.connection,
    };
    if (!Object.entries(agreeing).every(([input, agrees]) => agrees || hidden.includes(input))) continue;
    if (!hidden.includes("repositories") && !(await Promise.all(listed.map(names))).includes(true)) continue;
    if (hidden.length === 0) return true;
    throw new CharterError(
      `an ${owner.name} resource may list the same grant, as its ${hidden.join(" and ")} is secret or not known yet, ` +
        "so nothing was deleted. Run `pulumi up` so that it reaches that resource first.",
    );
  }
  return false;
}
