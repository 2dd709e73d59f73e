/** Longer than a busy machine keeps a timer waiting, and shorter than a heartbeat lasts. */
const JUMP_MS = 5000;
/** Time for two heartbeats. */
const SETTLING_MS = 2500;

/** After a sleep or a change of the clock, every heartbeat looks stale until its owner has had a turn. */
export class ClockWatch {
  private last = Date.now();
  private jumpedAt = -Infinity;

  /** To be asked at least once a second. */
  hasJustJumped(): boolean {
    const now = Date.now();
    if (Math.abs(now - this.last) > JUMP_MS) this.jumpedAt = now;
    this.last = now;
    return Math.abs(now - this.jumpedAt) < SETTLING_MS;
  }
}
