import { z } from "zod";
import { addRepositoryAdvisory } from "../../sandbox/routes/advisories/advisory-store";
import { licensing } from "../../sandbox/routes/instance/license";
import { findRepository, getOrg } from "../../sandbox/kit";
import type { Part } from "./source";

const DAY = 86_400_000;
const LICENSE = "/enterprise/settings/license";

const advisoryReply = z.object({
  ghsa_id: z.string(),
  url: z.string(),
  state: z.enum(["triage", "draft", "published", "closed", "withdrawn"]),
  severity: z.enum(["critical", "high", "medium", "low", "unknown"]).catch("unknown"),
  created_at: z.string().nullish(),
});

/** As much as the audit judges. An open advisory is not public yet, so its text stays on the server. */
export const advisoryPart: Part = {
  label: "security advisories",
  paths: ["/security-advisories"],
  edition: "cloud",
  async copy(source, owner) {
    const { world } = source;
    for (const { url, created_at, ...told } of await source.list(`${owner.path}/security-advisories`, advisoryReply)) {
      const repository = findRepository(world, getOrg(world, owner.id), url.split("/").at(-3) ?? "");
      const advisory = { ...told, summary: "Not copied", created_at: created_at ?? world.timestamp() };
      if (repository) addRepositoryAdvisory(world, repository.id, advisory);
    }
  },
};

const licenseReply = z.object({
  seats: z.number().or(z.literal("unlimited")),
  seats_used: z.number(),
  days_until_expiration: z.number(),
});

export const licensePart: Part = {
  label: "the license",
  paths: [LICENSE],
  root: () => "",
  edition: "server",
  async copy(source) {
    const { seats, seats_used: seatsUsed, days_until_expiration: days } = await source.get(LICENSE, licenseReply);
    source.world.state(licensing).license = { seats, seatsUsed, expiresAt: source.context.serverTime + days * DAY };
  },
};
