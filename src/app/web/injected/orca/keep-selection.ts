// Sent to the page as source text, so it uses nothing from outside itself.

/** Gives the function that selects a field's text again, if all of it is selected now and is not by then. */
export function keepSelection(field: Element): () => void {
  const isAllSelected = (): boolean =>
    (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) &&
    field.value.length > 0 &&
    String(getSelection()).length === field.value.length;
  const wasSelected = isAllSelected();
  return () => {
    if (wasSelected && !isAllSelected()) (field as HTMLInputElement).select();
  };
}
