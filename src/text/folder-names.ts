function tail(folder: string, parts: number): string {
  return folder.split(/[/\\]/).filter(Boolean).slice(-parts).join("/") || folder;
}

/** How many of its last parts it takes to tell a folder from the others. */
export function partsToTellApart(folder: string, all: Iterable<string>): number {
  const others = [...all].filter((other) => tail(other, Infinity) !== tail(folder, Infinity));
  let parts = 1;
  while (others.some((other) => tail(other, parts) === tail(folder, parts))) parts++;
  return parts;
}

/** As in `api`, or `shop/api` where another of the folders is called `api` too. */
export function folderName(folder: string, all: Iterable<string>): string {
  return tail(folder, partsToTellApart(folder, all));
}
