// Moves this process's clock by the milliseconds in ~/shift, which may change while it runs.
const { readFileSync } = require("node:fs");

const RealDate = Date;
const now = () => RealDate.now() + Number(readFileSync(`${process.env.HOME}/shift`, "utf8"));
globalThis.Date = class extends RealDate {
  constructor(...args) {
    super(...(args.length > 0 ? args : [now()]));
  }
  static now = now;
};
