// `vscode:uninstall`, which VS Code runs at its first start after the last version of the extension was removed.
import { settleStandingText } from "../app/uninstalled";
import { openHome } from "../store/home";

settleStandingText(openHome());
