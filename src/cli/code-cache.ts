// Runs a bundle from V8's code cache, since compiling would be most of a short run.
// The entry points have this built for old versions of Node too, so it imports nothing of ours.
import { closeSync, openSync, readFileSync, renameSync, rmSync, writeFileSync } from "fs";
import { Script } from "vm";

/** A cache holds only the functions that have run, so the first runs each add theirs. Its first byte counts them. */
const WARMING_RUNS = 16;
/** The build ends a bundle with a digest of it. V8 itself tells one source from another by length alone. */
const DIGEST = 16;

type Bundle = (module: { exports: unknown }, load: NodeJS.Require, file: string, folder: string) => void;

function readCache(file: string, digest: string): Buffer | undefined {
  try {
    const cache = readFileSync(file);
    return cache.toString("latin1", 1, 1 + DIGEST) === digest ? cache : undefined;
  } catch {
    return undefined;
  }
}

function saveCache(file: string, runs: number, digest: string, script: Script): void {
  const draft = `${file}.${process.pid}.cache`;
  try {
    // Opened first, so that a folder which we may not write to costs no more than this.
    const descriptor = openSync(draft, "w");
    try {
      writeFileSync(descriptor, Buffer.concat([Buffer.of(runs), Buffer.from(digest), script.createCachedData()]));
      closeSync(descriptor);
      renameSync(draft, file);
    } finally {
      rmSync(draft, { force: true });
    }
  } catch {
    // The next run is merely slower.
  }
}

/**
 * Runs `NAME.js`, and returns what it exports. All of a cache is read at each start, so a `use` that runs only a
 * part of the bundle is quicker with a cache of its own.
 */
export function runBundle(name: string, use = "all"): unknown {
  const filename = `${__dirname}/${name}.js`;
  const source = readFileSync(filename).toString("latin1");
  const digest = source.slice(-DIGEST);
  const cacheFile = `${__dirname}/${name}-${use}-${process.version}.cache`;
  const cache = readCache(cacheFile, digest);
  const script = new Script(source, {
    filename,
    cachedData: cache?.subarray(1 + DIGEST),
  });
  const runs = script.cachedDataRejected ? 0 : (cache?.[0] ?? 0);
  if (runs < WARMING_RUNS) process.on("exit", () => saveCache(cacheFile, runs + 1, digest, script));
  const module = { exports: {} };
  (script.runInThisContext() as Bundle)(module, require, filename, __dirname);
  return module.exports;
}
