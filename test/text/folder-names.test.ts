import assert from "node:assert/strict";
import { folderName } from "../../src/text/folder-names";

describe("folders' names", () => {
  const names = (...folders) => folders.map((folder) => folderName(folder, folders));

  it("are as long as it takes to tell them apart", () => {
    assert.deepEqual(names("/a/project", "/b/project", "/b/shop"), ["a/project", "b/project", "shop"]);
    assert.deepEqual(names("/a/src/app", "/b/src/app", "/app"), ["a/src/app", "b/src/app", "app"]);
    assert.deepEqual(names("C:\\a\\app", "D:\\a\\app"), ["C:/a/app", "D:/a/app"]);
  });

  it("take two spellings of a path for one folder", () => {
    assert.deepEqual(names("/a/app", "/a/app/", "/"), ["app", "app", "/"]);
  });
});
