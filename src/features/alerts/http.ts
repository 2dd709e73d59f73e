import { messageOf } from "../../system/files";
import { asObject, asString, parseJson } from "../../system/json";
import { excerpt } from "../../text/excerpt";
import { t } from "../../text/l10n";

const TIMEOUT_MS = 15_000;

/** Its message names the server and never the whole URL, which is a secret. */
export class ServerError extends Error {
  constructor(
    message: string,
    /** Trying again later may help. */
    readonly mayPass: boolean,
  ) {
    super(message);
  }
}

/** Resolves to any response that the server gives. A redirect is not followed, since it would lead to another server. */
export async function request(url: string, init: RequestInit): Promise<Response> {
  try {
    return await fetch(url, { redirect: "manual", signal: AbortSignal.timeout(TIMEOUT_MS), ...init });
  } catch (error) {
    const cause = messageOf((error as Error).cause ?? error) || t("no connection");
    throw new ServerError(
      t("{host} could not be reached ({cause})", { host: new URL(url).host, cause: excerpt(cause, 120) }),
      true,
    );
  }
}

/** Throws unless the server has done as it was asked. */
export async function accepted(url: string, init: RequestInit): Promise<Response> {
  const response = await request(url, init);
  if (response.ok) return response;
  const { status, statusText } = response;
  const why = asString(asObject(parseJson(await response.text()))?.error) ?? statusText;
  throw new ServerError(
    t("{host} answered {status} ({cause})", { host: new URL(url).host, status, cause: excerpt(why, 120) }),
    status === 429 || status >= 500,
  );
}

export function postJson(url: string, body: object, headers: Record<string, string> = {}): Promise<Response> {
  const init = { method: "POST", headers: { "Content-Type": "application/json", ...headers } };
  return accepted(url, { ...init, body: JSON.stringify(body) });
}
