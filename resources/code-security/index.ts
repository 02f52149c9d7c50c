import type { Kind } from "../../provider/kind";
import { codeSecurityAttachment } from "./attachment";
import { codeSecurityConfiguration } from "./configuration";

export const kinds: Kind[] = [codeSecurityConfiguration, codeSecurityAttachment];
