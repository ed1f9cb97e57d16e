/** Selects just these options of a select. The page gets no event. */
export function selectSilently(select: Element, indexes: number[]): void {
  for (const option of (select as HTMLSelectElement).options) option.selected = indexes.includes(option.index);
}

export function selectedIndexes(select: Element): number[] {
  return [...(select as HTMLSelectElement).selectedOptions].map(({ index }) => index);
}
