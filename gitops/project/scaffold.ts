import { manifestIn, PACKAGE, PACKAGE_FOLDER } from "./source";

/** Texts by file name. */
export type Files = Record<string, string>;

export interface ProjectOptions {
  package?: string;
  force?: boolean;
}

export interface Project {
  name: string;
  description: string;
  /** As `packageSource` gives it. */
  source: string;
  /** Further lines of Pulumi.yaml. */
  settings?: string;
}

const TSCONFIG = {
  // Pulumi fails unless moduleResolution is set as well as module.
  compilerOptions: { strict: true, target: "ES2022", module: "Node16", moduleResolution: "Node16", skipLibCheck: true },
  files: ["index.ts"],
};

/** A name that both npm and Pulumi accept, and whose config keys do not collide with `charter:*`. */
export function projectName(text: string): string {
  const name = text
    .toLowerCase()
    .match(/[a-z\d]+/g)
    ?.join("-")
    .slice(0, 80);
  return name === undefined || ["charter", "pulumi", PACKAGE].includes(name) ? "organization" : name;
}

/** The files of a project, apart from its program. */
export function scaffold({ name, description, source, settings = "" }: Project): Files {
  const { peerDependencies, devDependencies = {} } = manifestIn(PACKAGE_FOLDER);
  const manifest = {
    name,
    private: true,
    main: "index.ts",
    dependencies: { ...peerDependencies, [PACKAGE]: source },
    devDependencies: { "@types/node": devDependencies["@types/node"], typescript: devDependencies.typescript },
  };
  const head = `name: ${JSON.stringify(name)}\ndescription: ${JSON.stringify(description)}\nruntime: nodejs\n`;
  return {
    "Pulumi.yaml": head + settings,
    "package.json": `${JSON.stringify(manifest, null, 2)}\n`,
    "tsconfig.json": `${JSON.stringify(TSCONFIG, null, 2).replace(/\[\s+(".*")\s+\]/, "[$1]")}\n`,
    ".gitignore": "node_modules/\n",
    ...(/^file:.*(?<!\.tgz|\.tar\.gz)$/s.test(source) && {
      ".npmrc":
        "# Copy pulumi-charter from its folder. A link would bring a second Pulumi SDK with it.\ninstall-links=true\n",
    }),
  };
}
