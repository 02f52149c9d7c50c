// Written by `npm run generate` from what the areas' files export. Do not edit it.

/** By area, loads what a clone must read. */
export const cloneReadsByArea = {};
