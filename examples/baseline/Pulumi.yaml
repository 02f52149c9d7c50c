name: charter-baseline
description: Hardens an organization, and holds it to a policy.
runtime: nodejs
main: index.ts
config:
  # Without CHARTER_* variables, a run goes to `charter sandbox` and to no real server.
  charter:baseUrl:
    value: http://127.0.0.1:4010
  charter:org:
    value: acme
