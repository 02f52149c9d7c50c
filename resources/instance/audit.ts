import type { AuditSource } from "../../provider/audit";
import { invoke } from "../../provider/call";
import { accessOf } from "../../provider/call/invoke";
import { getLicense } from "./data/license";

/** The license of GitHub Enterprise Server. */
export interface LicenseFields {
  seats?: number | string;
  seatsUsed?: number;
  daysUntilExpiration?: number;
}

export const licenseSource: AuditSource<LicenseFields> = {
  access: accessOf(getLicense, {}),
  async read({ session, org }) {
    const { seats, seatsUsed, daysUntilExpiration } = await invoke(getLicense, {}, session);
    return [{ org, label: "License", fields: { seats, seatsUsed, daysUntilExpiration } }];
  },
};
