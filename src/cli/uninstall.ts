// `vscode:uninstall`, which VS Code runs at its first start after the last version of the extension was removed.
import { settleStandingText } from "../features/setup/uninstalled";
import { openHome } from "../store/settings/home";

settleStandingText(openHome());
