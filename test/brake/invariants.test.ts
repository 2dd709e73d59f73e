import assert from "node:assert/strict";
import fc from "fast-check";
import { DEFAULT_POLICY } from "../../src/brake/policy";
import { stepOf } from "../../src/brake/classify/step";
import { advance } from "../../src/brake/advance";
import { clearStreak, newHistory } from "../../src/brake/streaks/history";
import { traceEventOf } from "../../src/agents/trace/read";
import { record } from "../../src/features/live/record";
import { happeningOf } from "../../src/features/live/trace";
import { MemoryLog } from "../../src/store/sessions/log";
import { DEFAULT_CONFIG } from "../../src/store/settings/config";
import { edit, fail, pass, play, read, times } from "./story";

const command = fc.constantFrom(
  "make",
  "make -j2",
  "npm test",
  "cat a.txt",
  "cat b.txt",
  "sleep 1",
  "./go 1",
  "git push",
);
const output = fc.constantFrom(
  "",
  "error: no linker",
  "2 failed",
  "1 failed",
  "No such file",
  "unauthorized",
  undefined,
);
const call = fc.oneof(
  { weight: 4, arbitrary: fc.tuple(command, output).map(([input, text]) => fail(input, text)) },
  { weight: 1, arbitrary: command.map((input) => pass(input)) },
  { weight: 1, arbitrary: fc.nat(5).map((n) => edit(n)) },
  { weight: 1, arbitrary: fc.constantFrom("a", "b").map((path) => read(path)) },
);
const calls = fc.array(call, { maxLength: 60, size: "max" });
const preset = fc.constantFrom("balanced", "strict", "advisory");
const holds = (...args) => fc.assert(fc.property(...args), { seed: 5, numRuns: Number(process.env.RUNS ?? 50) });
const stepFor = (line) => stepOf({ name: "Bash", at: 0, ok: true, ...line });

function run(lines, policy = DEFAULT_POLICY, track = newHistory()) {
  const verdicts = lines.map((line) => {
    const verdict = advance(track, stepFor(line), policy);
    if (verdict.stop) clearStreak(track, verdict.stop.key);
    return verdict;
  });
  return { track, verdicts };
}

describe("whatever the session", () => {
  it("a success resets the action's count", () => {
    holds(calls, preset, (before, preset) => {
      const own = fail("./mine", "error: all mine");
      const { verdicts } = run([own, ...before.slice(0, 9), own, pass("./mine"), own], { ...DEFAULT_POLICY, preset });
      assert.equal(verdicts.at(-1).level, 0);
      assert.equal(verdicts.at(-1).stop, undefined);
    });
  });

  it("what is remembered does not grow with its length", () => {
    const varied = (i) => [
      fail(`./job ${i % 7}`, `error: ${"x".repeat(i % 90)}`),
      edit(i),
      fail("make", "error: no"),
      read(`${i}.c`),
    ];
    for (const preset of ["balanced", "strict", "advisory"]) {
      const [short, long] = [180, 720].map(
        (n) => JSON.stringify(run(times(n, varied), { ...DEFAULT_POLICY, preset }).track).length,
      );
      assert.ok(long < short * 1.2 && long < 30_000, `${preset}: ${short} and ${long} bytes`);
    }
  });

  it("nor does what it remembers of lines, turns and subagents", () => {
    const round = (i) => [
      { type: "prompt", text: `Task ${i}a ${i}b` },
      read(`${i}.c`, times(30, (n) => `line ${i} ${n}`).join("\n")),
      { tool: "other", name: "Task", input: `part ${i}`, output: `id: worker${i}`, subagent: `worker${i % 2}` },
      { type: "turn-end", text: `Done ${i}c` },
    ];
    const log = new MemoryLog(DEFAULT_CONFIG);
    const sizes = times(900, (i) => {
      for (const line of round(i).slice(i ? 1 : 0)) record(log, happeningOf(traceEventOf(line, 1.8e12)));
      return i % 300 === 299 ? JSON.stringify(log.session).length : [];
    });
    assert.ok(sizes[2] < sizes[0] * 1.1 && sizes[2] < 50_000, sizes.join());
  });

  it("our own commands, the refusals of a stop and interrupted calls change nothing", () => {
    const ours = fc.constantFrom(
      fail("brake check deploy", "STOP.", { exitCode: 2 }),
      fail("make", "[Agent Brake] Stopped: “make” failed 3 times. [brake:stop limit]"),
      fail("make", "error: no linker", { exitCode: 130 }),
    );
    const told = ({ level, hint, stop }) => ({ level, hint, stop });
    holds(calls, ours, (lines, own) => {
      const { verdicts } = run(lines.flatMap((line) => [line, own]));
      assert.deepEqual(
        verdicts.map(told),
        run(lines).verdicts.flatMap((verdict) => [verdict, { level: 0 }].map(told)),
      );
    });
  });

  it("a subagent's calls never change what its parent is told of its own failures and edits", () => {
    // A parent's reads and waits do share its subagent's progress.
    const own = calls.map((lines) => lines.filter(({ tool, ok }) => tool === "edit" || ok === false));
    holds(own, calls, (parent, child) => {
      const mine = parent.map((line, i) => ({ ...line, step: i + 1 }));
      const mixed = mine.flatMap((line, i) => [line, ...(child[i] ? [{ ...child[i], subagent: "s", step: 0 }] : [])]);
      const told = (lines) =>
        Object.values(play(lines, { seconds: 0 }))
          .slice(1)
          .map((list) => list.filter(({ step }) => step > 0).map((told) => ({ ...told, id: "random" })));
      assert.deepEqual(told(mixed), told(mine));
    });
  });

  it("a streak gets each level's hint once, and never a hint with a stop", () => {
    holds(calls, preset, (lines, preset) => {
      const track = newHistory();
      const given = new Map();
      for (const line of lines) {
        const [{ hint, stop }] = run([line], { ...DEFAULT_POLICY, preset }, track).verdicts;
        assert.ok(!(hint && stop));
        if (track.streaks.at(-1)?.count === 1) given.delete(track.streaks.at(-1).key);
        if (hint?.rule !== "ladder") continue;
        assert.equal(hint.level, (given.get(track.justFailed) ?? 0) + 1);
        given.set(track.justFailed, hint.level);
      }
    });
  });

  it("advisory never stops", () => {
    holds(calls, (lines) => assert.deepEqual(play(lines, { preset: "advisory", seconds: 200 }).stops, []));
  });

  it("steps and tracks decide the same after being stored", () => {
    const stored = (value) => JSON.parse(JSON.stringify(value));
    holds(calls, (lines) => {
      let track = newHistory();
      const verdicts = lines.map((line) => {
        const verdict = advance((track = stored(track)), stored(stepFor(line)), DEFAULT_POLICY);
        if (verdict.stop) clearStreak(track, verdict.stop.key);
        return verdict;
      });
      assert.deepEqual(stored(verdicts), stored(run(lines).verdicts));
    });
  });

  it("any text at all, failing three times, is stopped at the third if it counts as a failure, and never before", () => {
    const text = fc.oneof(
      fc.string({ unit: "binary" }),
      fc.string({ unit: fc.constantFrom(..."'\"`$(){}<>|&;\\\n #*a") }),
    );
    holds(text, text, (input, printed) => {
      const reasons = run(times(3, fail(input, printed))).verdicts.map(({ stop }) => stop?.reason);
      assert.deepEqual(reasons, [undefined, undefined, stepFor(fail(input, printed)).failure ? "limit" : undefined]);
    });
  });
});
