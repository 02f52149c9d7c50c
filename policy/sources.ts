import { printable } from "../api/text";
import { listOrgAdvisories } from "../resources/advisories/data/repository";
import { getLicense } from "../resources/instance/data/license";
import type { Access } from "../provider/access";
import { invoke } from "../provider/call";
import { accessOf } from "../provider/call/invoke";
import { Context } from "../provider/context";
import type { Session } from "../provider/session";
import { codeSecurityAttachment } from "../resources/code-security/attachment";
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

/** Without the summary: reports get posted, and an open advisory is not public yet. */
async function advisories(session: Session, org: string): Promise<Target[]> {
  return (await invoke(listOrgAdvisories, { org }, session)).map(
    ({ ghsaId: name, state, severity, createdAt, url }) => {
      const repository = /\/([^/]+)\/security-advisories\/[^/]+$/.exec(url ?? "")?.[1];
      const label = printable(`Advisory "${name}"${repository ? ` in ${repository}` : ""}`);
      return {
        kind: "Advisory",
        label,
        name,
        repository,
        org,
        builtIn: false,
        fields: { name, state, severity, createdAt },
      };
    },
  );
}

async function license(session: Session, org: string): Promise<Target[]> {
  const { seats, seatsUsed, daysUntilExpiration } = await invoke(getLicense, {}, session);
  return [
    { kind: "License", label: "License", org, builtIn: false, fields: { seats, seatsUsed, daysUntilExpiration } },
  ];
}

export const SOURCES: Record<keyof OtherObjects, Source> = {
  Advisory: { access: accessOf(listOrgAdvisories, {}), read: advisories },
  License: { access: accessOf(getLicense, {}), read: license },
  Repository: { access: codeSecurityAttachment.access({}), read: repositories },
};
