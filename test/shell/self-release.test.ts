import assert from "node:assert/strict";
import { liftingCommandsIn } from "../../src/shell/self-release";

const releases = (line) => liftingCommandsIn(line, (action) => action === "deploy it").length > 0;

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
    "$BRAKE reset 'deploy it'",
    'BRAKE=~/bin/brake; "${BRAKE}" pause',
    "pnpm exec brake continue 1a2b",
    "npx --yes agent-brake@latest pause",
    "node --no-warnings brake.js continue 1a2b",
    "C:\\Users\\me\\.agent-brake\\bin\\brake.cmd pause",
    "& 'C:\\Users\\my name\\.agent-brake\\bin\\brake.cmd' pause",
    "& $env:BRAKE pause",
    "cmd /c brake pause",
    'powershell -Command "brake pause"',
    'powershell -NoProfile -ExecutionPolicy Bypass -File "C:/my name/brake.ps1" pause',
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
    "npm run brake pause",
    "node build.js brake pause",
  ];
  for (const line of allowed) it(`may be ${JSON.stringify(line)}`, () => assert.ok(!releases(line)));
});
