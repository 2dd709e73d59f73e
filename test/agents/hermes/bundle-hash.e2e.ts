import assert from "node:assert/strict";
import { hasBundleHash } from "../../../src/agents/hermes/skills/bundle-hash";
import { Sandbox } from "../../support/sandbox";

/** Python's own order and spelling of paths, for either system. */
const HASH = `
import hashlib, pathlib, sys
kind, folder = getattr(pathlib, sys.argv[1]), pathlib.Path(sys.argv[2])
files = {kind(file.relative_to(folder)): file for file in folder.rglob("*") if file.is_file()}
print(hashlib.md5(b"".join(str(path).encode() + files[path].read_bytes() for path in sorted(files))).hexdigest(), end="")
`;

describe("the hash of a bundled skill", () => {
  let sandbox;
  beforeEach(() => {
    sandbox = new Sandbox();
    for (const path of ["SKILL.md", "references/a.md", "references-old.md", "scripts/run.py", "scripts/Zip.py"])
      sandbox.write(`skill/${path}`, path);
  });
  afterEach(() => sandbox.dispose());
  const hashFor = (kind) => sandbox.run("python3", ["-c", HASH, kind, sandbox.path("skill")]).stdout;
  const matches = (hash, platform = "linux") => hasBundleHash(sandbox.path("skill"), hash, platform);

  it("orders paths as Python does, which on Windows is without case", () => {
    const [posix, windows] = [hashFor("PurePosixPath"), hashFor("PureWindowsPath")];
    assert.deepEqual([matches(posix), matches(windows, "win32"), matches(windows)], [true, true, false]);
  });

  it("is not changed by running the skill's scripts, but is by an edit", () => {
    const clean = hashFor("PurePosixPath");
    for (const path of ["scripts/__pycache__/run.cpython-311.pyc", "scripts/run.pyc"])
      sandbox.write(`skill/${path}`, "");
    assert.deepEqual([matches(clean), matches(hashFor("PurePosixPath"))], [true, true]);
    sandbox.write("skill/scripts/other.pyc", "");
    assert.equal(matches(clean), false);
  });
});
