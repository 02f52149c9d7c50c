name: organization
description: An organization as data files.
runtime: nodejs
main: index.ts
