import { FOCUSABLE, findAll } from "../dom";

export function countControls(): number {
  return findAll(FOCUSABLE).length;
}
