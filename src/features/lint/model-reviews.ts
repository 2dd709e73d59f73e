import { createHash } from "node:crypto";
import { join } from "node:path";
import type { ModelReview } from "../../learning/review/opinions";
import type { Home } from "../../store/settings/home";
import { FORMAT } from "../../store/version";
import { readText, replaceFile } from "../../system/files";
import { asObject, parseJson } from "../../system/json";

// A model's review is kept by the hash of the text that it read, so it holds until that changes.

export function reviewsFolder(home: Home): string {
  return join(home.state, "reviews");
}

function fileFor(home: Home, text: string): string {
  return join(reviewsFolder(home), `${createHash("sha256").update(text).digest("hex")}.json`);
}

export function storedReview(home: Home, text: string): ModelReview | undefined {
  const stored = asObject(parseJson(readText(fileFor(home, text))));
  const isValid = stored?.v === FORMAT && typeof stored.model === "string" && Array.isArray(stored.opinions);
  return isValid ? (stored as unknown as ModelReview) : undefined;
}

export function storeReview(home: Home, text: string, review: ModelReview): void {
  replaceFile(fileFor(home, text), JSON.stringify({ v: FORMAT, ...review }));
}
