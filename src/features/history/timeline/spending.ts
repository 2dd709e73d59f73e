import { agentName } from "../../../agents/names";
import type { Home } from "../../../store/settings/home";
import { localDay, startOfDay } from "../../../text/days";
import type { Spending } from "../../usage/model";
import { SpendingReader, usageRows } from "../../usage/usage";

const DAYS = 30;

/** What the history page shows of the last month's spend. */
export class RecentSpending {
  private readonly reader = new SpendingReader(startOfDay(Date.now(), 1 - DAYS));
  private unreadable = 0;

  read(home: Home): Spending {
    const days = Array.from({ length: DAYS }, (_, index) => localDay(startOfDay(Date.now(), index + 1 - DAYS)));
    const lines = this.reader.read(home, () => this.unreadable++).filter(({ at }) => days.includes(localDay(at)));
    const agent = usageRows(lines, "agent").map((row) => ({ ...row, key: agentName(row.key) }));
    const [day, project, job] = [usageRows(lines, "day"), usageRows(lines, "project"), usageRows(lines, "job")];
    return {
      days,
      limits: home.config.budget.day ?? {},
      rows: { day, agent, project, job },
      unreadable: this.unreadable,
    };
  }
}
