/** Past one of these a step fails and says so. Each is listed in docs/settings.md. */
export const LIMITS = {
  itemsInWalk: 200_000,
  tabStops: 10_000,
  captures: 100,
  /** How many presses of Tab a page may go on adding tab stops for. */
  growingTabStops: 100,
  /** How often a page may load more as the cursor scrolls it, and how long a list that draws only its rows in view may be. */
  loadsOnScrolling: 50,
  screensOfList: 300,
  frameDepth: 20,
  announcementsPerStep: 2_000,
  keyRepeats: 1_000,
  waitSeconds: 600,
  /** How much time one step may let pass, and how long the page's timers may take over it. */
  passingHours: 24 * 366,
  passingMs: 60_000,
  /** How long a page may leave a question unanswered. */
  answerMs: 15_000,
  /** How long the application may take to start. */
  serverMs: 120_000,
  /** How long a page may take to arrive. */
  navigationMs: 30_000,
  /** How long the browser may take to hand over the whole accessibility tree. */
  treeMs: 120_000,
} as const;
