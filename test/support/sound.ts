/** A second of silence, so that a player's controls are enabled. */
export const SOUND = `data:audio/wav;base64,UklGRmQfAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YUAfAACA${"gICA".repeat(2666)}gA==`;
