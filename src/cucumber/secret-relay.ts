// A secret that a step learns of travels to the plugin, which may be in another process, as an attachment.
// The plugin takes it out before any formatter sees it.

export const SECRET_TYPE = "application/vnd.earshot.secret+json";

const VARIABLE = "CUCUMBER_MASKED_BY_EARSHOT";

/** Workers inherit the variable. */
export function openRelay(): void {
  process.env[VARIABLE] = "1";
}

/** Without the plugin, nothing would take the attachment out. */
export function isRelayOpen(): boolean {
  return !!process.env[VARIABLE];
}
