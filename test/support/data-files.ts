import { filledIn, FromConfig, readOrganization } from "../../datafiles";
import type { Program, Props } from "./stack";

/** What `Organization` would declare for the folder `org` of a project, as a program for the in-process stack. */
export function programIn(project: string, { config = {}, ...common }: Props = {}): Program {
  const data = readOrganization("org", { cwd: project });
  const entries = data.resources.map((resource) => {
    const { kind, name, dependsOn, options } = resource;
    const inputs = (outputs: Props) => ({
      ...common,
      ...(filledIn(resource.inputs, (each) =>
        each instanceof FromConfig ? config[each.key] : Number(outputs[data.targetOf(each, resource)!.name].id),
      ) as Props),
    });
    return [name, [kind.name, inputs, { dependsOn: dependsOn.map((other) => other.name), ...options }]];
  });
  return Object.fromEntries(entries);
}
