/** The data sources and operations, as text by path. */
export function functionFiles(): Record<string, string> {
  return { "sdk/functions/index.ts": "export {};" };
}
