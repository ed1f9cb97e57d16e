import { LIMITS } from "../../src/limits";

// The real limits would make each fault take half a minute.
Object.assign(LIMITS, {
  answerMs: 6000,
  navigationMs: 4000,
  itemsInWalk: 500,
  tabStops: 160,
  growingTabStops: 50,
  announcementsPerStep: 50,
  frameDepth: 3,
});
