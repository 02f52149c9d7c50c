import { knownSecrets } from "../api/masking";
import { complaintIn } from "./stacks/pulumi";

/** Makes the output of Pulumi or a program safe to print. It may contain any secret, however short. */
export function relayed(text: string): string {
  return complaintIn(knownSecrets().mask(text, { quoting: true }));
}
