// Started apart from whoever opened a stop. It sends the alert, and stays while a button on the phone may be pressed.
import { runErrand } from "../features/alerts/errand";
import { ALERT_VARIABLE, type Errand } from "../store/presence/alert";
import { logLastingFault } from "../store/presence/faults";
import { openHome } from "../store/settings/home";
import { messageOf } from "../system/files";

const home = openHome();
runErrand(home, JSON.parse(home.env[ALERT_VARIABLE] ?? "") as Errand).catch((error: unknown) => {
  logLastingFault(home.root, `alerts failed: ${messageOf(error)}`);
});
