import { printable } from "../../api/text";
import type { AuditSource } from "../../provider/audit";
import { invoke } from "../../provider/call";
import { accessOf } from "../../provider/call/invoke";
import { listOrgAdvisories } from "./data/repository";

/** A security advisory of one of the organization's repositories. */
export interface AdvisoryFields {
  name: string;
  state?: string;
  severity?: string;
  createdAt?: string;
}

/** The summary is left out, because reports get posted and an open advisory is not public yet. */
export const advisorySource: AuditSource<AdvisoryFields> = {
  access: accessOf(listOrgAdvisories, {}),
  async read({ session, org }) {
    const advisories = await invoke(listOrgAdvisories, { org }, session);
    return advisories.map(({ ghsaId: name, state, severity, createdAt, url }) => {
      const repository = /\/([^/]+)\/security-advisories\/[^/]+$/.exec(url ?? "")?.[1];
      const label = printable(`Advisory "${name}"${repository ? ` in ${repository}` : ""}`);
      return { org, label, repository, fields: { name, state, severity, createdAt } };
    });
  },
};
