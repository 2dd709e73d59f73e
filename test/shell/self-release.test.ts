import assert from "node:assert/strict";
import { selfReleaseIn } from "../../src/shell/self-release";

const releases = (line) => selfReleaseIn(line, (action) => action === "deploy it") !== undefined;

describe("an agent's own brake commands", () => {
  const refused = [
    "brake answer 1a2b go on",
    "make\nbrake continue 1a2b",
    "# a comment\nFOO=1 sudo brake pause",
    '"$HOME/.agent-brake/bin/brake" disconnect claude',
    "node dist/brake.js reset --all",
    "bash ~/.hermes/scripts/brake.sh reset 'deploy it'",
    "bash -lc 'brake reset -- \"deploy it\"'",
    "echo $(brake pause)",
  ];
  for (const line of refused) it(`include no ${JSON.stringify(line)}`, () => assert.ok(releases(line)));

  const allowed = [
    "brake reset lint",
    "brake record pause",
    "brake status --json",
    "brake pause --help",
    "grep 'brake pause' README.md",
    'git commit -m "brake answer is documented"',
    "cat > notes.md <<EOF\nbrake pause\nEOF",
    "handbrake pause",
  ];
  for (const line of allowed) it(`may be ${JSON.stringify(line)}`, () => assert.ok(!releases(line)));
});
