const SVG = 'http://www.w3.org/2000/svg';
/** A pointing hand between two arrows, in a square of 48. */
const HAND = 'M19 29V12a3 3 0 0 1 6 0v9l9 2q3 1 3 4l-2 13H21l-9-11q2-4 7 0zM13 7v10l-7-5zM31 7v10l7-5z';
const STYLE =
  'width:48px;height:48px;margin:auto;pointer-events:none;opacity:0;fill:#fff;stroke:#333;stroke-width:1.5;stroke-linejoin:round';

/** Aborts when the user first presses or focuses any canvas with controls. */
let untouched: AbortController | undefined;

export const endHints = (): void => (untouched ??= new AbortController()).abort();

/** Sways a hand over a picture for a few seconds, once that is on screen. The browser animates it, so no frames are drawn. */
export function showHint(box: HTMLElement, isStill: boolean, signal: AbortSignal): void {
  const touched = (untouched ??= new AbortController()).signal;
  if (touched.aborted) return;
  const document = box.ownerDocument;
  const view = document.defaultView!;
  const hint = document.createElementNS(SVG, 'svg');
  hint.part = 'drag-hint';
  hint.ariaHidden = 'true';
  hint.style.cssText = STYLE;
  hint.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', HAND);
  const end = (): void => (observer.disconnect(), hint.remove());
  const observer = new view.IntersectionObserver(
    (entries) => {
      if (!entries.pop()!.isIntersecting) return;
      observer.disconnect();
      const translate = isStill ? [] : ['0', '-24px', '24px', '-24px', '24px', '0'];
      const keyframes = { opacity: [0, 1, 1, 1, 1, 0], translate, easing: 'ease-in-out' };
      box.appendChild(hint).animate(keyframes, { delay: 500, duration: 4000 }).onfinish = end;
    },
    { threshold: 0.4 },
  );
  observer.observe(box);
  touched.addEventListener('abort', end, { signal });
  view.addEventListener('beforeprint', end, { signal });
  signal.addEventListener('abort', end);
}
