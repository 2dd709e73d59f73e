// A thread that runs the built command again and again, which saves starting Node and compiling it each time.
// Each run evaluates the bundle anew, so it shares no variable with the last. Like a process, it is over when it has
// nothing left to wait for.
const fs = require("node:fs");
const { createRequire } = require("node:module");
const { dirname } = require("node:path");
const { Readable, Writable } = require("node:stream");
const { runInThisContext } = require("node:vm");
const { receiveMessageOnPort, workerData } = require("node:worker_threads");

const { bundle, port, asked, answered } = workerData;
const source = fs.readFileSync(bundle, "utf8");
const command = runInThisContext(source, { filename: bundle });
let unread, printed;

// Hooks use the descriptors and not the streams.
const { readSync, writeSync } = fs;
fs.readSync = (fd, buffer, ...rest) => {
  if (fd !== 0) return readSync(fd, buffer, ...rest);
  const size = unread.copy(buffer);
  unread = unread.subarray(size);
  return size;
};
fs.writeSync = (fd, data, ...rest) => {
  if (fd !== 1 && fd !== 2) return writeSync(fd, data, ...rest);
  const bytes = typeof data === "string" ? Buffer.from(data) : data.subarray(rest[0]);
  (fd === 1 ? printed.stdout : printed.stderr).push(bytes);
  return bytes.length;
};

function collector(chunks) {
  return new Writable({
    write(chunk, _encoding, done) {
      chunks.push(chunk);
      done();
    },
  });
}

function start({ args, env, cwd, input }) {
  unread = Buffer.from(input);
  printed = { stdout: [], stderr: [] };
  for (const name of Object.keys(process.env)) Reflect.deleteProperty(process.env, name);
  for (const [name, value] of Object.entries(env)) if (value !== undefined) process.env[name] = value;
  const own = {
    argv: [process.execPath, bundle, ...args],
    cwd: () => cwd,
    ppid: process.pid,
    stdin: Readable.from([unread], { objectMode: false }),
    stdout: collector(printed.stdout),
    stderr: collector(printed.stderr),
  };
  for (const [name, value] of Object.entries(own)) Object.defineProperty(process, name, { value, configurable: true });
  process.exitCode = 0;
  command({ exports: {} }, createRequire(bundle), bundle, dirname(bundle));
}

function answer(status, ended) {
  const [stdout, stderr] = [printed.stdout, printed.stderr].map((chunks) => Buffer.concat(chunks).toString());
  port.postMessage({ status, stdout, stderr, ended });
  Atomics.store(answered, 0, 1);
  Atomics.notify(answered, 0);
}

function takeNext() {
  while (Atomics.load(asked, 0) === 0) Atomics.wait(asked, 0, 0);
  Atomics.store(asked, 0, 0);
  setImmediate(start, receiveMessageOnPort(port).message);
}

process.on("uncaughtException", (error) => {
  process.stderr.write(`${error.stack}\n`);
  process.exit(1);
});
process.on("exit", (status) => answer(status, true));
const lasting = process.listeners("exit");
process.on("beforeExit", () => {
  // For the command, this is its exit.
  for (const listener of process.listeners("exit").filter((one) => !lasting.includes(one))) {
    process.off("exit", listener);
    listener(process.exitCode);
  }
  answer(process.exitCode, false);
  takeNext();
});
takeNext();
