name: charter-tour
description: The program that `npm start` deploys to the sandbox.
runtime: nodejs
main: examples/tour/index.ts
config:
  # Without CHARTER_* variables, a run by hand goes to `charter sandbox` and to no real server.
  charter:baseUrl:
    value: http://127.0.0.1:4010
  charter:org:
    value: acme
