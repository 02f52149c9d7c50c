import { dirname, relative, resolve, sep } from "node:path";
import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import tseslint from "typescript-eslint";

/** The folders that each folder of the package may import. */
const MAY_IMPORT = {
  api: [],
  provider: ["api"],
  resources: ["provider", "api"],
  datafiles: ["resources", "provider", "api"],
  sdk: ["datafiles", "resources", "provider", "api"],
  policy: ["sdk", "resources", "provider", "api"],
  gitops: ["policy", "datafiles", "resources", "provider", "api", "sandbox"],
  cli: ["gitops", "policy", "datafiles", "resources", "provider", "api", "sandbox"],
  sandbox: [],
};
const LAYERS = Object.keys(MAY_IMPORT);
const UNPUBLISHED = ["scripts", "test", "bench", "examples"];

/** Loading the Pulumi SDK takes half a second, which only a Pulumi program should pay. */
const PROGRAM_ONLY = ["sdk", "provider/program", "policy/baseline"];

const within = (path, folder) => path === folder || path.startsWith(`${folder}/`);
const inProgram = (path) => path === "index" || PROGRAM_ONLY.some((folder) => within(path, folder));

/** What talks to a terminal. It belongs in cli/. */
const TERMINAL_PACKAGES = [
  "readline",
  "readline/promises",
  "tty",
  "node:readline",
  "node:readline/promises",
  "node:tty",
];
const TERMINAL_PROPERTIES = ["stdin", "stdout", "stderr", "exit", "exitCode"];
const NO_TERMINAL =
  "This folder is a library: return a value or call the caller's callback, and leave the terminal to cli/.";

/** Both paths are relative to the root; a package is given by its name. */
function importProblem(from, to, typesOnly) {
  const [layer, target] = [from, to].map((path) => path.split("/")[0]);
  const ours = [...LAYERS, ...UNPUBLISHED, "index"].includes(target);
  if (ours && target !== layer && !MAY_IMPORT[layer].includes(target)) return `${layer}/ may not import ${target}.`;
  if (target === "pulumi-charter") return `${layer}/ may not import the package by its name.`;
  if (layer !== "cli" && target === "commander") return "Only cli/ may import commander.";
  if (typesOnly || inProgram(from)) return undefined;
  if (within(to, "@pulumi/pulumi")) return `Only ${PROGRAM_ONLY.join(", ")} may load @pulumi/pulumi.`;
  return undefined;
}

// Paths are resolved, not matched as text: "../data" is a layer from one folder and a sibling file from another.
const importDirection = {
  meta: { type: "problem", schema: [] },
  create(context) {
    const fromRoot = (path) => relative(import.meta.dirname, path).replaceAll(sep, "/");
    const check = (node, source) => {
      const name = source?.value;
      if (typeof name !== "string") return;
      const to = name.startsWith(".") ? fromRoot(resolve(dirname(context.filename), name)) || "index" : name;
      const typesOnly = node.type === "TSImportType" || node.importKind === "type" || node.exportKind === "type";
      const message = importProblem(fromRoot(context.filename), to.replace(/\.js$/, ""), typesOnly);
      if (message) context.report({ node, message });
    };
    return {
      "ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration, TSImportType": (node) =>
        check(node, node.source),
      "CallExpression[callee.name='require']": (node) => check(node, node.arguments[0]),
    };
  },
};

export default defineConfig(
  globalIgnores(["dist", ".reports", "test/fixtures"]),
  js.configs.recommended,
  tseslint.configs.strict,
  {
    rules: {
      eqeqeq: ["error", "always", { null: "ignore" }],
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
    },
  },
  {
    files: ["index.ts", ...[...LAYERS, "scripts"].map((folder) => `${folder}/**/*.ts`)],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  {
    files: LAYERS.map((layer) => `${layer}/**`),
    plugins: { charter: { rules: { "import-direction": importDirection } } },
    rules: { "charter/import-direction": "error" },
  },
  {
    files: ["gitops/**", "datafiles/**"],
    rules: {
      "no-console": "error",
      "no-restricted-imports": [
        "error",
        ...TERMINAL_PACKAGES.map((name) => ({ name, message: NO_TERMINAL })),
        ...["process", "node:process"].map((name) => ({
          name,
          importNames: TERMINAL_PROPERTIES,
          message: NO_TERMINAL,
        })),
        // Its other exports look at the terminal to choose whether to colour.
        { name: "picocolors", allowImportNames: ["createColors"], message: NO_TERMINAL },
      ],
      "no-restricted-properties": [
        "error",
        ...TERMINAL_PROPERTIES.map((property) => ({ object: "process", property, message: NO_TERMINAL })),
      ],
    },
  },
  {
    files: ["**/*.{js,cjs,mjs}"],
    languageOptions: {
      globals: Object.fromEntries(Object.getOwnPropertyNames(globalThis).map((name) => [name, false])),
    },
  },
  {
    files: ["**/*.{js,cjs}"],
    languageOptions: { sourceType: "commonjs", globals: { __dirname: false, __filename: false } },
    rules: { "@typescript-eslint/no-require-imports": "off" },
  },
  {
    files: ["test/**"],
    rules: {
      "@typescript-eslint/no-dynamic-delete": "off",
      "@typescript-eslint/no-explicit-any": "off",
      "@typescript-eslint/no-non-null-assertion": "off",
    },
  },
);
