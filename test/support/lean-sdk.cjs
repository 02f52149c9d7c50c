// Preloaded in the tests' projects. Each process of a Pulumi run spends a second on loading two libraries that it
// seldom uses, so they load on first use here. The tour and the tests of the installed package run without this.
const Module = require("node:module");

const load = Module._load;

Module._load = function (request, parent, ...rest) {
  const real = () => load.call(Module, request, parent, ...rest);
  if (!parent?.filename?.includes("@pulumi")) return real();
  if (request !== "@npmcli/arborist" && !request.endsWith("/typescript-shim")) return real();
  let loaded;
  return new Proxy({}, { get: (_, name) => name === "__esModule" || (loaded ??= real())[name] });
};
