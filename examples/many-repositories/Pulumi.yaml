name: many-repositories
description: One workflow policy for many repositories.
runtime: nodejs
main: index.ts
config:
  # Without CHARTER_* variables, a run goes to `charter sandbox` and to no real server.
  charter:baseUrl:
    value: http://127.0.0.1:4010
  charter:org:
    value: acme
