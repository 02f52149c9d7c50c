import { z } from "zod";
import { snakeCase } from "../../api/text";
import { isRecord, same } from "../../provider/compare";
import type { Props } from "../../provider/fields";
import { securityFeatures } from "./repository-inputs";

type Features = z.output<typeof securityFeatures>;

const OPTIONS = "secretScanningDelegatedBypassOptions";
/** A public repository has the paid products, and refuses a request that names them. */
const IMPLIED_IF_PUBLIC = ["advancedSecurity", "codeSecurity"];

const optionsReply = z
  .object({
    reviewers: z.array(z.object({ reviewer_id: z.number(), reviewer_type: z.string(), mode: z.string().optional() })),
  })
  .transform(({ reviewers }) => ({
    reviewers: reviewers.map(({ reviewer_id, reviewer_type, mode = "ALWAYS" }) => ({
      reviewerId: reviewer_id,
      reviewerType: reviewer_type,
      mode,
    })),
  }));

/** The features that a repository's `security_and_analysis` shows. Reviewers count only while the bypass is on. */
export function featuresIn(reply: Props): Props {
  const features: Props = {};
  for (const key of Object.keys(securityFeatures.shape)) {
    const feature = reply[snakeCase(key)];
    if (isRecord(feature) && feature.status !== undefined) features[key] = feature.status;
  }
  const options = optionsReply.safeParse(reply[snakeCase(OPTIONS)]).data;
  return options && features.secretScanningDelegatedBypass === "enabled"
    ? { ...features, [OPTIONS]: options }
    : features;
}

/** The body of a PATCH for the features that differ. It is empty if none does. */
export function securityBody(declared: Features, live: Features, visibility: string): Props {
  const { [OPTIONS]: options, ...statuses } = declared;
  const due = Object.entries(statuses)
    .filter(([key, status]) => status !== live[key as keyof Features])
    .filter(([key]) => visibility !== "public" || !IMPLIED_IF_PUBLIC.includes(key));
  const features: Props = Object.fromEntries(due.map(([key, status]) => [snakeCase(key), { status }]));
  if (options && !same({ schema: securityFeatures.shape[OPTIONS] }, options, live[OPTIONS])) {
    const reviewers = options.reviewers.map(({ reviewerId, reviewerType, mode }) => ({
      reviewer_id: reviewerId,
      reviewer_type: reviewerType,
      mode,
    }));
    features[snakeCase(OPTIONS)] = { reviewers };
  }
  return Object.keys(features).length > 0 ? { security_and_analysis: features } : {};
}
