import { audit, type Audit, type AuditOptions } from "../../features/audit/audit";
import type { Home } from "../../store/settings/home";
import { post } from "../background/protocol";

// The thread's half of an audit. Each audit has a thread of its own.

export type AuditProgress = Parameters<AuditOptions["onProgress"]>[0];

const cancel = new AbortController();

export function runAudit(home: Home): Promise<Audit> {
  return audit(home, { signal: cancel.signal, onProgress: (news) => post<AuditProgress>({ news }) });
}

export function cancelAudit(): void {
  cancel.abort();
}
