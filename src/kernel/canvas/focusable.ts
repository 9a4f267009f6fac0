/** Gives an element a `tabindex` whenever it has none, until `signal` aborts. */
export function keepFocusable(element: HTMLElement, signal: AbortSignal): void {
  let isOurs = false;
  const keep = (): void => {
    if (element.hasAttribute('tabindex')) return;
    element.tabIndex = 0;
    isOurs = true;
  };
  // Tools that morph the DOM back to its markup take away the attribute.
  const observer = new MutationObserver(keep);
  observer.observe(element, { attributeFilter: ['tabindex'] });
  signal.addEventListener('abort', () => {
    observer.disconnect();
    if (isOurs && element.tabIndex === 0) element.removeAttribute('tabindex');
  });
  keep();
}
