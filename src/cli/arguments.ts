import { InvalidArgumentError } from "commander";

export function nonEmpty(value: string): string {
  if (value === "") throw new InvalidArgumentError("It must not be empty.");
  return value;
}

export function positiveNumber(value: string): number {
  const number = Number(value);
  if (!(number > 0 && number <= 1e6))
    throw new InvalidArgumentError("It must be a number above 0, and a million at most.");
  return number;
}
