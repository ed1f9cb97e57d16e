/** Nothing in a browser without the Navigation API. */
export function canGoForward(): boolean | undefined {
  return window.navigation?.canGoForward;
}
