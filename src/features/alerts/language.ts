import type { Home } from "../../store/settings/home";
import { localeLanguage, useLanguage } from "../../system/language";
import { language } from "../../text/l10n";

/**
 * Words something in the language in which the user set their alerts up, since an agent under cron has no locale. All
 * else that the courier says goes into the fault log, and stays English. `compose` must not be async.
 */
export function inAlertLanguage<T>({ config, env }: Home, compose: () => T): T {
  const before = language();
  useLanguage(config.alerts.language ?? localeLanguage(env));
  try {
    return compose();
  } finally {
    useLanguage(before);
  }
}
