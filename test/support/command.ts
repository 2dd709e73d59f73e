// Runs `brake` inside the test's process. Use a real process for a terminal, a signal, a race, or a command that stays.
import { once } from "node:events";
import { join, resolve } from "node:path";
import { MessageChannel, receiveMessageOnPort, Worker } from "node:worker_threads";

export const BRAKE = resolve(__dirname, "../../dist/brake.js");
const TIMEOUT_MS = 120_000;

/** Only scripts/test.mjs asks for threads, so a benchmark times a real process. A time zone of its own needs one too. */
export function fitsThread(env) {
  return process.env.TEST_ON_THREADS === "1" && env.TZ === undefined;
}

const idle = [];

function newThread() {
  const { port1, port2 } = new MessageChannel();
  const [asked, answered] = [0, 1].map(() => new Int32Array(new SharedArrayBuffer(4)));
  const workerData = { bundle: join(BRAKE, "../brake-main.js"), port: port2, asked, answered };
  // The thread replaces its standard streams, so Node must not pipe them to ours.
  const options = { workerData, transferList: [port2], execArgv: [], env: {}, stdout: true, stderr: true };
  const worker = new Worker(join(__dirname, "command-thread.cjs"), options);
  worker.unref();
  return { worker, port: port1, asked, answered };
}

function ask(request) {
  const thread = idle.pop() ?? newThread();
  Atomics.store(thread.answered, 0, 0);
  thread.port.postMessage(request);
  Atomics.store(thread.asked, 0, 1);
  Atomics.notify(thread.asked, 0);
  return thread;
}

/** Only the flag counts, since the wake-up that belongs to the previous run may come late. */
function waitForAnswer({ answered }) {
  while (Atomics.load(answered, 0) === 0) if (Atomics.wait(answered, 0, 0, TIMEOUT_MS) === "timed-out") return false;
  return true;
}

function finish(thread, { ended, ...result }) {
  if (!ended) idle.push(thread);
  return result;
}

/** Runs the command to its end, and returns its `status`, `stdout` and `stderr`. */
export function run(args, { env, cwd, input = "" }) {
  const before = process.cwd();
  // All threads share the folder in which relative paths are opened.
  process.chdir(cwd);
  try {
    const thread = ask({ args, env, cwd: process.cwd(), input });
    if (waitForAnswer(thread)) return finish(thread, receiveMessageOnPort(thread.port).message);
    void thread.worker.terminate();
    throw new Error(`brake ${args.join(" ")} did not end`);
  } finally {
    process.chdir(before);
  }
}

/** Runs the command beside the test, as a hook that is held must. Paths in `args` must be absolute. */
export function start(args, { env, cwd, input = "" }) {
  const thread = ask({ args, env, cwd, input });
  let finished = false;
  const done = once(thread.port, "message").then(([result]) => {
    finished = true;
    // The flag follows the message, and must not be taken for the end of the next run.
    waitForAnswer(thread);
    return finish(thread, result);
  });
  const kill = () => {
    if (finished) return;
    thread.port.close();
    void thread.worker.terminate();
  };
  return { done, kill };
}
