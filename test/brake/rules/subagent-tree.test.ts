import assert from "node:assert/strict";
import { edit, play, story, times, tool } from "../story";

/** The calls of a tree in which each subagent of level n starts `widths[n]` others, level by level. */
function tree(widths, { name = "sessions_spawn", named = true } = {}) {
  let parents = [undefined];
  return widths.flatMap((width) => {
    const children = parents.flatMap((parent) => times(width, (i) => ({ parent, id: `${parent ?? "w0rker"}-${i}` })));
    parents = children.map(({ id }) => id);
    return children.flatMap(({ parent, id }) => [
      { ...tool(name, { task: `Study ${id}` }, named ? `{"childId":"${id}"}` : "Accepted."), subagent: parent },
      { ...edit(id), subagent: id },
    ]);
  });
}
const startsBefore = (lines, step) => lines.slice(0, step).filter(({ tool }) => tool === "other").length;

describe("subagent-tree", () => {
  const loops = {
    "a tree that triples": [tree([3, 3, 3, 3]), 32],
    "the same when no reply names a subagent": [tree([3, 3, 3, 3], { name: "Task", named: false }), 32],
    "a tree of workers": [tree([3, 3, 3, 3], { name: "start_worker" }), 32],
    "a chain": [tree(times(9, 1)), 5],
    "leads that each start dozens": [tree([5, 30]), 105],
  };
  for (const [kind, [lines, starts]] of Object.entries(loops))
    it(`hints at, and then stops, ${kind}`, () => {
      const { hints, stops } = play(lines, { seconds: 1 });
      assert.equal(stops[0]?.rule, "subagent-tree");
      assert.equal(startsBefore(lines, stops[0].step), starts);
      assert.ok(hints[0].step < stops[0].step);
    });

  const healthy = {
    "two hundred that the main agent starts": tree([200]),
    "forty that each start a reviewer": tree([40, 1], { named: false }),
    "one lead with forty workers": tree([1, 40]),
    "a small tree of three levels": tree([2, 2, 2]),
    "leads that the main agent started in a way we do not know": tree([30, 1], { named: false }).slice(60),
    "leads that one call started": [
      tool("delegate_task", { tasks: times(12, (i) => ({ goal: `Part ${i}` })) }, "Accepted."),
      ...tree([12, 3], { named: false }).slice(24),
    ],
  };
  for (const [kind, lines] of Object.entries(healthy)) it(`leaves alone ${kind}`, () => assert.equal(story(lines), ""));

  it("leaves alone a night of helpers, one after another", () => {
    assert.equal(story(tree([100, 2]), { seconds: 60 }), "");
  });
});
