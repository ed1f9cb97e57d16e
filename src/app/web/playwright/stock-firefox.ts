// The Firefox that people install, driven over WebDriver BiDi. Playwright's `firefox` is a patched build of its own.
import type { BrowserType, LaunchOptions } from "playwright";

/**
 * From 1.65, Playwright sends `emulation.setMediaFeaturesOverride` for every new context, which Firefox ESR 153 refuses
 * as an unknown command. This second copy is 1.64. It can go once the oldest supported Firefox has the command.
 */
export function stockFirefox(): BrowserType {
  return require("playwright-for-firefox").firefox;
}

/** On top of Playwright's own preferences. With them, Firefox makes no request that the page did not. */
const NO_BACKGROUND_NETWORK = {
  "app.normandy.enabled": false,
  "app.shield.optoutstudies.enabled": false,
  "browser.aboutwelcome.enabled": false,
  "browser.ml.enable": false,
  "browser.newtab.preload": false,
  "browser.preonboarding.enabled": false,
  "browser.region.network.url": "",
  "browser.region.update.enabled": false,
  "browser.safebrowsing.provider.mozilla.updateURL": "",
  "browser.topsites.contile.enabled": false,
  "browser.translations.enable": false,
  "browser.urlbar.quicksuggest.enabled": false,
  "dom.push.connection.enabled": false,
  "extensions.blocklist.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "identity.fxaccounts.enabled": false,
  "media.gmp-manager.url": "data:,",
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "network.dns.disablePrefetch": true,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
  "termsofuse.bypassNotification": true,
  "toolkit.telemetry.enabled": false,
  "toolkit.telemetry.server": "",
  "toolkit.telemetry.unified": false,
};

/** A page from the back-forward cache fires no load events, so going back would never be seen to end. */
const NO_PAGE_CACHE = { "browser.sessionhistory.max_total_viewers": 0, "fission.bfcacheInParent": false };

export const STOCK_FIREFOX_CHANNEL = "moz-firefox";

export function stockFirefoxOptions(env: LaunchOptions["env"] = process.env): LaunchOptions {
  // A release build takes another settings server only with this variable (services/settings/Utils.sys.mjs).
  return {
    firefoxUserPrefs: { ...NO_BACKGROUND_NETWORK, ...NO_PAGE_CACHE },
    env: { ...env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
  };
}
