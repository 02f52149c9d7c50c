const manifest = (name: string, dependencies: object): string =>
  `${JSON.stringify({ name, private: true, dependencies }, null, 2)}\n`;

/** By repository, besides the README that all have. */
export const SAMPLE_FILES: Record<string, Record<string, string>> = {
  web: {
    "package.json": manifest("web", { "sample-router": "2.1.0" }),
    "src/index.js": 'export const greeting = "Welcome to Acme";\n',
  },
  api: {
    "package.json": manifest("api", { "sample-parser": "1.0.0" }),
    "src/server.js": "export const port = Number(process.env.PORT ?? 8080);\n",
  },
  docs: { "guide/deploy.md": "# Deploy\n\nMerge to the default branch to deploy.\n" },
};

export const SAMPLE_SYMLINK = { path: "index.js", target: "src/index.js" };

export const SAMPLE_SUBMODULE = {
  path: "vendor/theme",
  type: "submodule",
  sha: "5f0c1d2e3a4b5c6d7e8f9a0b1c2d3e4f5a6b7c8d",
  submoduleUrl: "https://git.example.com/acme/theme.git",
} as const;

/** By package URL. */
export const SAMPLE_VULNERABILITIES: Record<string, { severity: string; id: string; summary: string }[]> = {
  "pkg:npm/sample-parser@1.0.0": [
    { severity: "high", id: "GHSA-2222-3333-4444", summary: "Deeply nested input exhausts the stack" },
  ],
};
