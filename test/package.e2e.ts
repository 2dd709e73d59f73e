import assert from "node:assert/strict";
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { ROOT, Sandbox } from "./support/sandbox";

const VSIX = join(ROOT, "agent-brake.vsix");
const ADDRESS = "https://example.com/owner/name";

describe("the package", () => {
  let sandbox;
  beforeEach(() => (sandbox = new Sandbox()));
  afterEach(() => sandbox.dispose());

  /** The targets of the links and pictures on the extension's page and in its changelog. */
  function targetsIn(vsix) {
    assert.equal(sandbox.run("python3", ["-m", "zipfile", "--extract", vsix, sandbox.path("vsix")]).status, 0);
    const pages = sandbox.read("vsix/extension/readme.md") + sandbox.read("vsix/extension/changelog.md");
    return [...pages.matchAll(/\]\(([^)#][^)]*)\)/g)].map(([, target]) => target);
  }

  it("is smaller than 2.5 MB, and without an address has no link that would be broken", () => {
    assert.ok(statSync(VSIX).size < 2_500_000, `it has ${statSync(VSIX).size} bytes`);
    const relative = targetsIn(VSIX).filter((target) => !target.startsWith("https://"));
    assert.deepEqual(relative, []);
  });

  it("points its pictures and links at files of the repository that it is given", async () => {
    const { writeVsix } = await import("../scripts/lib/vsix.mjs");
    await writeVsix(sandbox.path("public.vsix"), `${ADDRESS}.git`);
    const targets = targetsIn(sandbox.path("public.vsix"));
    assert.ok(targets.includes(`${ADDRESS}/raw/HEAD/media/screenshots/stop.png`));
    assert.ok(targets.includes(`${ADDRESS}/blob/HEAD/docs/budgets.md`));
    const files = targets.flatMap((target) => /\/(?:raw|blob)\/HEAD\/([^#]*)/.exec(target)?.[1] ?? []);
    const missing = files.filter((file) => !existsSync(join(ROOT, file)));
    assert.deepEqual(missing, []);
  });
});
