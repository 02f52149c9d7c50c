/** `npm run soak` asks for more seeds. To repeat one: npm run soak -- -t "seed 123 " */
export const IS_SOAK = process.env.npm_lifecycle_event === "soak";
