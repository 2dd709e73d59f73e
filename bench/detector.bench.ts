// The engine's cost: it must not grow with a session's length, nor with the size of an output.
import { join } from "node:path";
import { fileLines } from "../src/system/reading/file-lines";
import { traceEvents } from "../src/agents/trace/read";
import { replay } from "../src/features/audit/replay";
import { DEFAULT_CONFIG } from "../src/store/settings/config";
import { edit, fail, pass, read, times } from "../test/brake/story";
import { Sandbox } from "../test/support/sandbox";

const sandbox = new Sandbox();
const save = (name, lines) =>
  sandbox.write(join(sandbox.dir, name), lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
const run = (file) => replay(traceEvents(fileLines(file), console.error), DEFAULT_CONFIG);

function readOnly(file) {
  for (const { text } of fileLines(file)) JSON.parse(text);
}

/** The least of seven runs, in milliseconds. */
function best(work) {
  const timed = () => {
    const start = performance.now();
    work();
    return performance.now() - start;
  };
  return Math.min(...times(7, timed));
}

const round = (i) => [
  read(`src/${i}.ts`),
  edit(i),
  fail("npm test", `${i % 9} failing\nTypeError: f${i % 50} is undefined`),
  pass(`git add ${i}`),
];
for (const calls of [2000, 20_000]) {
  const file = save("long", times(calls / 4, round));
  console.log(`${calls} calls: ${((best(() => run(file)) * 1000) / calls).toFixed(0)} µs a call`);
}

const large = {
  "10 MB of output": fail("make", "cc -c src/part.c -o part.o: error 1\n".repeat(280_000)),
  "1 MB of output in one line": fail("make", "var a=function(){throw Error(1)};".repeat(31_000)),
  "a command of 1 MB": fail(`echo ${"word ".repeat(200_000)}`, "error: too long"),
};
for (const [name, line] of Object.entries(large)) {
  const file = save("large", [line]);
  const [reading, all] = [best(() => readOnly(file)), best(() => run(file))];
  console.log(`${name}: ${reading.toFixed(1)} ms to read and parse, ${all.toFixed(1)} ms to replay`);
}
sandbox.dispose();
