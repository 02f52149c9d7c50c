import type { Access } from "../provider/access";
import { Context } from "../provider/context";
import type { Session } from "../provider/session";
import { codeSecurityAttachment } from "../resources/governance/code-security-attachment";
import type { OtherObjects, Target } from "./objects";

/** How to read objects that are no kind of resource. */
export interface Source {
  access: Access;
  read(session: Session, org: string): Promise<Target[]>;
}

export function repositoryTarget(
  org: string,
  fields: Record<keyof OtherObjects["Repository"], unknown> & { name: string },
): Target {
  const { name } = fields;
  return { kind: "Repository", label: `Repository "${name}"`, name, repository: name, org, builtIn: false, fields };
}

async function repositories(session: Session, org: string): Promise<Target[]> {
  const context = new Context(session, { org });
  const [all, attachments = []] = await Promise.all([
    context.repositories.all(),
    codeSecurityAttachment.list?.(context, {}, false),
  ]);
  const configured = new Set(attachments.flatMap(({ values }) => values.repositories ?? []));
  return all.map(({ name, visibility, archived }) =>
    repositoryTarget(org, { name, visibility, archived, configured: configured.has(name) }),
  );
}

export const SOURCES: Partial<Record<keyof OtherObjects, Source>> = {
  Repository: { access: codeSecurityAttachment.access({}), read: repositories },
};
