/** Scheduled work: a timer, an animation frame or an awaited response. */
export interface Job {
  order: number;
  kind: "timer" | "interval" | "frame" | "idle" | "response";
  delay: number;
  due: number;
  series: Series;
  /** It is part of a clock or a poll that was running before the last action. */
  ambient: boolean;
  /** Set while the gate keeps it waiting. */
  resume?: () => void;
}

/** The jobs that have one callback and one delay. */
export interface Series {
  runs: number;
  recurring: boolean;
  ambient: boolean;
}
