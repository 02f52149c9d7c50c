import { slice } from "../../kit";

export interface Image {
  id: string;
  platform: string;
  size_gb: number;
  display_name: string;
  source: string;
}

const CATALOG: Image[] = [
  { id: "ubuntu-latest", platform: "linux-x64", size_gb: 86, display_name: "Ubuntu Latest", source: "github" },
  { id: "ubuntu-22.04", platform: "linux-x64", size_gb: 86, display_name: "Ubuntu 22.04", source: "github" },
  { id: "windows-latest", platform: "win-x64", size_gb: 256, display_name: "Windows Latest", source: "github" },
  { id: "ubuntu-arm", platform: "linux-arm64", size_gb: 30, display_name: "Ubuntu for Arm", source: "partner" },
];

const SIZES = [2, 4, 8, 16, 32, 64].map((cores) => {
  return { id: `${cores}-core`, cpu_cores: cores, memory_gb: cores * 4, storage_gb: cores * 37.5 };
});

/** What hosted runners can be made of. */
export const offer = slice("hosted runner offer", () => structuredClone({ images: CATALOG, sizes: SIZES }));

export const PLATFORMS = [...new Set(CATALOG.map(({ platform }) => platform))];
