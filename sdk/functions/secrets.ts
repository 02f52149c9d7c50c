// Written by `npm run generate` from the schemas. Change those, not this file.
export {};
