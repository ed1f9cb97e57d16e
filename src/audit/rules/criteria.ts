// The success criteria of WCAG 2.2: https://www.w3.org/TR/WCAG22/

export type Level = "A" | "AA" | "AAA";

export interface Criterion {
  /** "4.1.2" */
  number: string;
  /** "Name, Role, Value" */
  name: string;
}

/** All of levels A and AA, so that a report can say which were not tested, and those of level AAA that a rule cites. */
const CRITERIA = {
  "1.1.1": ["A", "Non-text Content"],
  "1.2.1": ["A", "Audio-only and Video-only (Prerecorded)"],
  "1.2.2": ["A", "Captions (Prerecorded)"],
  "1.2.3": ["A", "Audio Description or Media Alternative (Prerecorded)"],
  "1.2.4": ["AA", "Captions (Live)"],
  "1.2.5": ["AA", "Audio Description (Prerecorded)"],
  "1.3.1": ["A", "Info and Relationships"],
  "1.3.2": ["A", "Meaningful Sequence"],
  "1.3.3": ["A", "Sensory Characteristics"],
  "1.3.4": ["AA", "Orientation"],
  "1.3.5": ["AA", "Identify Input Purpose"],
  "1.4.1": ["A", "Use of Color"],
  "1.4.2": ["A", "Audio Control"],
  "1.4.3": ["AA", "Contrast (Minimum)"],
  "1.4.4": ["AA", "Resize Text"],
  "1.4.5": ["AA", "Images of Text"],
  "1.4.6": ["AAA", "Contrast (Enhanced)"],
  "1.4.8": ["AAA", "Visual Presentation"],
  "1.4.10": ["AA", "Reflow"],
  "1.4.11": ["AA", "Non-text Contrast"],
  "1.4.12": ["AA", "Text Spacing"],
  "1.4.13": ["AA", "Content on Hover or Focus"],
  "2.1.1": ["A", "Keyboard"],
  "2.1.2": ["A", "No Keyboard Trap"],
  "2.1.3": ["AAA", "Keyboard (No Exception)"],
  "2.1.4": ["A", "Character Key Shortcuts"],
  "2.2.1": ["A", "Timing Adjustable"],
  "2.2.2": ["A", "Pause, Stop, Hide"],
  "2.2.4": ["AAA", "Interruptions"],
  "2.3.1": ["A", "Three Flashes or Below Threshold"],
  "2.4.1": ["A", "Bypass Blocks"],
  "2.4.2": ["A", "Page Titled"],
  "2.4.3": ["A", "Focus Order"],
  "2.4.4": ["A", "Link Purpose (In Context)"],
  "2.4.5": ["AA", "Multiple Ways"],
  "2.4.6": ["AA", "Headings and Labels"],
  "2.4.7": ["AA", "Focus Visible"],
  "2.4.9": ["AAA", "Link Purpose (Link Only)"],
  "2.4.11": ["AA", "Focus Not Obscured (Minimum)"],
  "2.5.1": ["A", "Pointer Gestures"],
  "2.5.2": ["A", "Pointer Cancellation"],
  "2.5.3": ["A", "Label in Name"],
  "2.5.4": ["A", "Motion Actuation"],
  "2.5.7": ["AA", "Dragging Movements"],
  "2.5.8": ["AA", "Target Size (Minimum)"],
  "3.1.1": ["A", "Language of Page"],
  "3.1.2": ["AA", "Language of Parts"],
  "3.1.4": ["AAA", "Abbreviations"],
  "3.2.1": ["A", "On Focus"],
  "3.2.2": ["A", "On Input"],
  "3.2.3": ["AA", "Consistent Navigation"],
  "3.2.4": ["AA", "Consistent Identification"],
  "3.2.5": ["AAA", "Change on Request"],
  "3.2.6": ["A", "Consistent Help"],
  "3.3.1": ["A", "Error Identification"],
  "3.3.2": ["A", "Labels or Instructions"],
  "3.3.3": ["AA", "Error Suggestion"],
  "3.3.4": ["AA", "Error Prevention (Legal, Financial, Data)"],
  "3.3.7": ["A", "Redundant Entry"],
  "3.3.8": ["AA", "Accessible Authentication (Minimum)"],
  "4.1.2": ["A", "Name, Role, Value"],
  "4.1.3": ["AA", "Status Messages"],
} as const satisfies Record<string, [Level, string]>;

export type CriterionNumber = keyof typeof CRITERIA;
export const CRITERION_NUMBERS = Object.keys(CRITERIA) as CriterionNumber[];

export const isCriterion = (number: string): number is CriterionNumber => Object.hasOwn(CRITERIA, number);
export const levelOf = (number: CriterionNumber): Level => CRITERIA[number][0];
export const criterionOf = (number: CriterionNumber): Criterion => ({ number, name: CRITERIA[number][1] });
