import { buildDist } from "./dist";
import { runScript } from "./process";

runScript(buildDist);
