declare module "@guidepup/virtual-screen-reader/browser.js" {
  export const virtual: import("@guidepup/virtual-screen-reader").Virtual;
}
