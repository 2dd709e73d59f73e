/** As in "1 file" and "2,000 files". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** As in "once" and "3 times". */
export function timesText(count: number): string {
  return count === 1 ? "once" : `${count} times`;
}
