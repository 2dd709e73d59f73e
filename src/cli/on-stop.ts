// Started apart from whoever opened a stop, to run the user's `onStop` program and log its failure.
import { runOnStop } from "../features/status/on-stop";
import { ALERT_VARIABLE, type Alert } from "../store/presence/alert";
import { logLastingFault } from "../store/presence/faults";
import { openHome } from "../store/settings/home";

const home = openHome();
const { command, message } = JSON.parse(home.env[ALERT_VARIABLE] ?? "") as { command: string[]; message: Alert };
void runOnStop(home, command, message).then(
  (failure) => failure && logLastingFault(home.root, `${failure} (stop ${message.id})`),
);
