import type { Call } from "../../../provider/call";
import * as installations from "./installations";
import * as marketplace from "./marketplace";

export const apps: Call[] = [...Object.values(installations), ...Object.values(marketplace)];
