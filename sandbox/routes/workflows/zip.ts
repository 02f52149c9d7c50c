import { Zip, ZipPassThrough } from "fflate";

const CHUNK = 64 * 1024;

export type Files = Record<string, Iterable<Uint8Array>>;

/** An uncompressed archive, made piece by piece. Past 4 GB it still streams, but its size fields overflow. */
export function* zip(files: Files, mtime: number): Generator<Uint8Array> {
  const ready: Uint8Array[] = [];
  const archive = new Zip((error, chunk) => {
    if (error) throw error;
    ready.push(chunk);
  });
  for (const [name, chunks] of Object.entries(files)) {
    const file = Object.assign(new ZipPassThrough(name), { mtime });
    archive.add(file);
    for (const chunk of chunks) {
      file.push(chunk);
      yield* ready.splice(0);
    }
    file.push(new Uint8Array(), true);
  }
  archive.end();
  yield* ready;
}

/** Each piece differs from the others, so that one that is lost or out of order changes the digest. */
export function* filler(label: string, bytes: number): Generator<Uint8Array> {
  for (let offset = 0; offset < bytes; offset += CHUNK) {
    yield Buffer.alloc(Math.min(CHUNK, bytes - offset), `${label} ${offset}\n`);
  }
}
