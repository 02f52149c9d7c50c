import { knownSecrets } from "../api/masking";
import { complaintIn } from "./stacks/pulumi";

/** What Pulumi or a program said, fit to print. It may quote any secret, however short. */
export function relayed(text: string): string {
  return complaintIn(knownSecrets().mask(text, { quoting: true }));
}
