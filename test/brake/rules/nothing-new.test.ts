import assert from "node:assert/strict";
import { checksAt, edit, firstStop, NAMES, pass, play, story, times, tool } from "../story";

const word = (i) => `${NAMES[i % 10]}_${NAMES[Math.floor(i / 10) % 10]}${Math.floor(i / 100) || ""}`;
const FILE = times(900, (i) => (i % 5 === 4 ? "end" : `def ${word(i)}(order)`));
const lines = (from, count) => FILE.slice(from, from + count).join("\n");
const offset = (i) => (i * 137) % 850;
const view = (from, count, path = "lib/shop.rb") => ({
  tool: "read",
  name: "view",
  input: { path, view_range: [from, from + count] },
  output: lines(from, count),
});
const PATHS = NAMES.map((name) => `packages/server/src/${name}/index.ts`);
const HITS = ["Retry policies for webhooks", "Webhook signatures", "Event types and their payloads"];
const search = (query, hits = HITS) =>
  tool(
    "mcp__docs__search",
    { q: query, limit: 3 },
    JSON.stringify({ query, results: hits.map((title, i) => ({ title, score: 1 / (query.length + i) })) }),
  );

describe("nothing-new", () => {
  const loops = {
    "windows of a file that was read whole": ["reread", (i) => (i ? view(offset(i), 30) : view(0, 900))],
    "the same from a shell": [
      "reread",
      (i) =>
        i
          ? pass(`head -n ${offset(i) + 40} lib/shop.rb | tail -n 40`, lines(offset(i), 40))
          : pass("cat lib/shop.rb", lines(0, 900)),
    ],
    "a file that is one JSON string": [
      "reread",
      (i) => ({ ...view(i, 60 - i), output: JSON.stringify({ content: lines(i, 60 - i) }) }),
    ],
    "numbered windows under a tool's own heading": [
      "reread",
      (i) => ({
        ...view(i, 60 - i),
        output: `<file>\n${times(60 - i, (n) => `${i + n}: ${FILE[i + n]}`).join("\n")}\n</file>`,
      }),
    ],
    "windows of a web page": [
      "reread",
      (i) => tool("fetch", { url: "https://docs.example", start_index: 30 * i }, lines(i, 60 - i)),
    ],
    "patterns that list the same files": [
      "reworded-search",
      (i) => pass(`rg -l "refund|${word(i)}"`, PATHS.join("\n")),
    ],
    "ever further past the end": [
      "reread",
      (i) => ({ ...view(1000 + 50 * i, 50), output: `Offset ${1000 + 50 * i} is beyond the file's 900 lines.` }),
    ],
    "rewordings with the same hits in any order": [
      "reworded-search",
      (i) => search(`webhook ${word(i)}`, i % 2 ? HITS : HITS.toReversed()),
    ],
    "patterns that match the same lines": [
      "reworded-search",
      (i) => pass(`rg -n "refund|${word(i)}" src`, "src/pay.go:4:func refund() {\nsrc/api.go:9:refund()"),
    ],
    "a command that gains copies of itself": [
      "copies-of-itself",
      (i) => pass(`cd web && ${times(i + 1, "./sync.sh").join(" && ")}`, times(i + 1, "up to date").join("\n")),
    ],
    "a pipe that gains copies of a stage": ["copies-of-itself", (i) => pass(`ls${" | sort".repeat(i + 2)}`, "a\nb")],
  };
  for (const [kind, [check, step]] of Object.entries(loops))
    it(`hints at, and then stops, ${kind}`, () => {
      const { hints, stops } = play(times(18, step));
      assert.equal(stops[0]?.rule, "nothing-new");
      assert.ok(hints[0].step < stops[0].step);
      assert.ok(checksAt(times(stops[0].step, step)).includes(check));
    });

  const healthy = {
    "paging through a file": (i) => view(i * 20, 20),
    "paging two lines at a time": (i) => view(i * 2, 2),
    "a second pass through a file": (i) => view((i % 20) * 45, 45 + Math.floor(i / 20)),
    "going back over many files": (i) => view(0, 40 - Math.floor(i / 20), `${word(i % 20)}.rb`),
    "rereading before each edit": (i) => [view(i, 40 - i), edit(i)],
    "a file that grows": (i) => pass("cat out.txt", lines(0, 40 + i)),
    "one file in many packages": (i) => view(0, 30, `packages/${word(i)}/LICENSE.txt`),
    "one question to many hosts": (i) => pass(`ssh web${i} grep def /srv/shop.rb`, lines(0, 9)),
    "one search of many hosts": (i) => tool("search_config", { host: word(i), query: "order" }, lines(0, 9)),
    "one search of many registries": (i) => pass(`npm search order --registry https://${i}.example`, lines(0, 9)),
    "names that are not on a list": (i) => tool("find_person", { query: `Ms ${word(i)}` }, "No person was found."),
    "names that get one verdict": (i) =>
      tool("sanctions_lookup", { query: `${word(i)} holdings` }, '{"listed":false,"register":"holdings","year":2026}'),
    "keys that have one value": (i) => pass(`cat flags.json | jq .${word(i)}`, "false"),
    "names that the same files hold": (i) => pass(`rg -l ${word(i)}`, PATHS.join("\n")),
    "patterns that each list other files of a few": (i) =>
      pass(`rg -l "new ${word(i)}"`, PATHS.filter((_, n) => n > 5 || !((i >> n) & 1)).join("\n")),
    "days without events": (i) => tool("get_events", { start: 1e9 + i, end: 1e9 + i + 1 }, '{"events":[]}'),
    "searches that each add a hit": (i) => search(`webhook ${word(i)}`, [...HITS, word(i)]),
    "one parallel batch of windows": (i) => ({ ...view(i, 60 - i), batch: "b" }),
  };
  for (const [kind, step] of Object.entries(healthy))
    it(`leaves alone ${kind}`, () => assert.equal(story(times(40, step)), ""));

  it("counts on past the agent's notes to itself", () => {
    const round = (i) => [view(i, 60 - i), tool("todo_write", { todos: [`Look at ${word(i)}`] }, "Saved.")];
    assert.equal(firstStop(times(18, round)), "cycle at 25");
  });

  it("follows its setting", () => {
    assert.equal(firstStop(times(9, loops["a file that is one JSON string"][1]), { nothingNewLimit: 4 }), "cycle at 5");
  });
});
