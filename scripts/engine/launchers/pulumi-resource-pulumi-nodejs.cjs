#!/usr/bin/env node
// Pulumi's host for dynamic providers, taken from the project's own SDK. It runs in this process, so it gets signals
// directly and costs no second start of Node.
const { runMain } = require("node:module");

process.argv[1] = require.resolve("@pulumi/pulumi/cmd/dynamic-provider", { paths: [process.cwd()] });
runMain();
