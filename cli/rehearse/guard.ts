// Node loads this before a rehearsed program. A preview misses a resource that is made inside an `apply`, or only when
// it is no preview, so this stops a foreign one on its way to the engine.
import { createRequire } from "node:module";
import { isForeign, refusalOf } from "./foreign";

interface Request {
  getType(): string;
  getName(): string;
  getCustom(): boolean;
  getRemote(): boolean;
}

interface Monitor {
  registerResource: (this: Monitor, request: Request, ...rest: unknown[]) => unknown;
}

const sdk = /^(.*@pulumi[\\/]pulumi[\\/])cmd[\\/]run\b/.exec(process.argv[1] ?? "")?.[1];

if (sdk) {
  const { ResourceMonitorClient } = createRequire(sdk)("./proto/resource_grpc_pb") as {
    ResourceMonitorClient: { prototype: Monitor };
  };
  const { registerResource } = ResourceMonitorClient.prototype;
  ResourceMonitorClient.prototype.registerResource = function (request, ...rest) {
    if (!(request.getCustom() || request.getRemote()) || !isForeign(request.getType())) {
      return registerResource.call(this, request, ...rest);
    }
    // An error could be caught, and the SDK can take a minute to print one.
    console.error(refusalOf(`${request.getType()} "${request.getName()}"`));
    process.exit(1);
  };
}
