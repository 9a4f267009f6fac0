import { asDiagnostic, Diagnostic, expected } from '../../diagnostics/diagnostic.js';
import { quote } from '../../diagnostics/wording.js';
import { Interned } from '../../support/identity.js';
import { duration, easing, seconds } from '../../values/timing.js';
import { Timing } from '../animation/index.js';

/** What a `transition` attribute says. */
export interface TransitionTiming {
  /** In seconds, with the delay. */
  readonly end: number;
  /** 0 at the start and 1 at the end. An easing may overshoot both. */
  progressAt(seconds: number): number;
}

const TIME = /(?<=^|\s)[-+]?(?:\d+\.?\d*|\.\d+)(?:ms|s)?(?=\s|$)(?![^(]*\))/gi;

const known = new Interned<TransitionTiming>();

/** Reads a duration, an easing and a delay, in any order that CSS takes. `none` gives nothing. */
export function parseTransition(text: string): TransitionTiming | undefined {
  if (/^none$/i.test(text)) return undefined;
  return known.get(text, () => {
    try {
      const [length, wait = '0', extra] = text.match(TIME) ?? [];
      if (!length || extra) throw expected('a duration and an easing, such as 600ms ease-out');
      const [delay, curve] = [seconds(wait), easing(text.replace(TIME, '').trim() || 'ease')];
      const timing = new Timing({
        duration: duration(length),
        easing: curve,
        repeat: 1,
        direction: 'normal',
      });
      return { end: delay + timing.end, progressAt: (elapsed) => timing.progressAt(elapsed - delay) };
    } catch (caught) {
      const { code, message } = asDiagnostic(caught);
      throw new Diagnostic(code, `transition=${quote(text)}: ${message}`);
    }
  });
}
