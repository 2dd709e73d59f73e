// The hook's entry point. It runs hook-main.js from V8's code cache, since compiling is most of a hook's own time.
// It is built for old versions of Node too, so that one which cannot run the rest leaves a fault behind.
import { appendFileSync, readFileSync, renameSync, unlinkSync, writeFileSync } from "fs";
import { Script } from "vm";
import { OLDEST_NODE } from "../store/version";

/** A cache holds only the functions that have run, so the first runs each add theirs. Its first byte counts them. */
const WARMING_RUNS = 16;
/** The build ends the bundle with a digest of it. V8 itself tells one source from another by length alone. */
const DIGEST = 16;

function readCache(file: string, digest: string): Buffer | undefined {
  try {
    const cache = readFileSync(file);
    return cache.toString("latin1", 1, 1 + DIGEST) === digest ? cache : undefined;
  } catch {
    return undefined;
  }
}

function saveCache(file: string, runs: number, digest: string, script: Script): void {
  try {
    writeFileSync(
      `${file}.${process.pid}`,
      Buffer.concat([Buffer.of(runs), Buffer.from(digest), script.createCachedData()]),
    );
    renameSync(`${file}.${process.pid}`, file);
  } catch {
    try {
      unlinkSync(`${file}.${process.pid}`);
    } catch {
      // The next hook is merely slower.
    }
  }
}

function runFromCache(): void {
  const filename = `${__dirname}/hook-main.js`;
  const source = readFileSync(filename, "utf8");
  const digest = source.slice(-DIGEST);
  const cacheFile = `${__dirname}/hook-${process.version}.cache`;
  const cache = readCache(cacheFile, digest);
  const script = new Script(`(function (require, __dirname) {${source}\n})`, {
    filename,
    cachedData: cache?.subarray(1 + DIGEST),
  });
  const runs = script.cachedDataRejected ? 0 : (cache?.[0] ?? 0);
  if (runs < WARMING_RUNS) process.on("exit", () => saveCache(cacheFile, runs + 1, digest, script));
  (script.runInThisContext() as (load: NodeJS.Require, folder: string) => void)(require, __dirname);
}

try {
  if (parseInt(process.versions.node) < OLDEST_NODE) throw new Error(`it needs Node.js ${OLDEST_NODE} or later`);
  runFromCache();
} catch (error) {
  const fault = `${new Date().toISOString()} the hook cannot start under Node ${process.version}: ${String(error)}\n`;
  try {
    appendFileSync(`${process.env.BRAKE_HOME ?? __dirname}/faults.log`, fault);
  } catch {
    process.stderr.write(fault);
  }
}
