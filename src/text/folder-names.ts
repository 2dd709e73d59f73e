import { groupBy } from "./group-by";

export function tail(folder: string, parts: number): string {
  return folder.split(/[/\\]/).filter(Boolean).slice(-parts).join("/") || folder;
}

/** For each folder, how many of its last parts it takes to tell it from the others. */
export function partsToTellApart(folders: Iterable<string>): Map<string, number> {
  const needed = new Map<string, number>();
  let left = [...folders];
  for (let parts = 1; left.length > 0; parts++) {
    for (const alike of groupBy(left, (folder) => tail(folder, parts)).values())
      if (new Set(alike.map((folder) => tail(folder, Infinity))).size === 1)
        for (const folder of alike) needed.set(folder, parts);
    left = left.filter((folder) => !needed.has(folder));
  }
  return needed;
}

/** As in `api`, or `shop/api` where another of the folders is called `api` too. */
export function folderName(folder: string, all: string[]): string {
  return tail(folder, partsToTellApart(all).get(folder) ?? 1);
}
