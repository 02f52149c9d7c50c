// Loaded before each test file, so that no test sees the developer's own servers or credentials.
import { reachesOutside } from "./environment";

for (const name of Object.keys(process.env).filter(reachesOutside)) Reflect.deleteProperty(process.env, name);
