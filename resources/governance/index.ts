import type { Kind } from "../../provider/kind";
import { codeSecurityAttachment } from "./code-security-attachment";
import { codeSecurityConfiguration } from "./code-security-configuration";
import { externalGroupLink } from "./external-group-link";

export const kinds: Kind[] = [externalGroupLink, codeSecurityConfiguration, codeSecurityAttachment];
