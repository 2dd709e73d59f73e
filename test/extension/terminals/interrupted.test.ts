import assert from "node:assert/strict";
import { wasInterrupted } from "../../../src/extension/terminals/interrupted";

describe("a command in an agent's terminal", () => {
  it("was interrupted if its status says so, or in PowerShell its last words", () => {
    assert.ok(wasInterrupted(130, ""));
    for (const output of ["listening on 3000\n^C", "^CTerminate batch job (Y/N)? y", "  main()\nKeyboardInterrupt"])
      assert.ok(wasInterrupted(1, output), output);
  });

  it("has failed if it only mentions an interrupt", () => {
    for (const output of ["Press ^C to quit\nerror: port in use", "FAILED test_exit - KeyboardInterrupt", ""])
      assert.ok(!wasInterrupted(1, output), output);
  });
});
