#!/usr/bin/env node
// As much of Pulumi's Node.js language plugin as it takes to run a program. It is copied beside the engine and serves
// every project on the machine, so it loads only Node's modules and the SDK of the folder that it is started in.
const { spawn } = require("node:child_process");
const { createRequire } = require("node:module");

const ERROR_ALREADY_SHOWN = 32;
const engineAddress = process.argv.at(-1);
const programs = new Set();

function projectSdk() {
  try {
    return createRequire(require.resolve("@pulumi/pulumi", { paths: [process.cwd()] }));
  } catch {
    console.error(`@pulumi/pulumi is not installed for ${process.cwd()}. Run npm install there.`);
    process.exit(1);
  }
}

const sdk = projectSdk();
const grpc = sdk("@grpc/grpc-js");
const messages = sdk("./proto/language_pb");

/** Splits at spaces, except between quotes. */
function words(text) {
  const found = text.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  return found.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, "$1$2"));
}

function programArguments(request, options) {
  const info = request.getInfo();
  const flags = {
    monitor: request.getMonitorAddress(),
    engine: engineAddress,
    organization: request.getOrganization(),
    project: request.getProject(),
    "root-directory": info.getRootDirectory(),
    stack: request.getStack(),
    pwd: info.getProgramDirectory(),
    parallel: request.getParallel(),
  };
  return [
    ...words(options.nodeargs ?? ""),
    sdk.resolve("./cmd/run"),
    ...Object.entries(flags).flatMap(([name, value]) => (value ? [`--${name}=${value}`] : [])),
    ...(request.getDryrun() ? ["--dry-run"] : []),
    info.getEntryPoint() || ".",
    ...request.getArgsList(),
  ];
}

function programEnvironment(request, options) {
  return {
    ...process.env,
    PULUMI_CONFIG: JSON.stringify(Object.fromEntries(request.getConfigMap().entries())),
    PULUMI_CONFIG_SECRET_KEYS: JSON.stringify(request.getConfigsecretkeysList()),
    ...(options.typescript !== false && { PULUMI_NODEJS_TYPESCRIPT: "true" }),
    ...(options.tsconfig && { PULUMI_NODEJS_TSCONFIG_PATH: options.tsconfig }),
  };
}

function outcome(code, signal) {
  const response = new messages.RunResponse();
  if (code === ERROR_ALREADY_SHOWN) response.setBail(true);
  else if (signal) response.setError(`Program was ended by ${signal}`);
  else if (code !== 0) response.setError(`Program exited with non-zero exit code: ${code}`);
  return response;
}

function run(call, respond) {
  const options = call.request.getInfo().getOptions()?.toJavaScript() ?? {};
  const program = spawn(process.execPath, programArguments(call.request, options), {
    env: programEnvironment(call.request, options),
    stdio: ["ignore", "inherit", "inherit"],
  });
  programs.add(program);
  call.on("cancelled", () => program.kill());
  program.on("error", respond).on("exit", (code, signal) => {
    programs.delete(program);
    respond(null, outcome(code, signal));
  });
}

for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.once(signal, () => {
    for (const program of programs) program.kill(signal);
    process.kill(process.pid, signal);
  });
}

const answerEmpty = (Message) => (_call, respond) => respond(null, new Message());
const server = new grpc.Server({ "grpc.max_receive_message_length": -1 });
server.addService(sdk("./proto/language_grpc_pb").LanguageRuntimeService, {
  getPluginInfo: answerEmpty(sdk("./proto/plugin_pb").PluginInfo),
  getRequiredPackages: answerEmpty(messages.GetRequiredPackagesResponse),
  run,
});
server.bindAsync("127.0.0.1:0", grpc.ServerCredentials.createInsecure(), (error, port) => {
  if (error) throw error;
  process.stdout.write(`${port}\n`);
});
