import { asDiagnostic } from '../../../diagnostics/diagnostic.js';
import { clamp } from '../../../support/numbers.js';
import { color, type Color } from '../../../values/color.js';
import { readLength } from './measures.js';
import type { Style, Styles } from './styles.js';

const SAMPLES = 64;

export const readShare = (text: string | null, otherwise = 1): number =>
  clamp(readLength(text, 1, otherwise), 0, 1);

/** As in a browser, what is not a colour paints nothing. */
export function readColor(text: string, style: Style): Color | undefined {
  try {
    // Inkscape may follow a colour with its value in a profile.
    return color(/^currentcolor$/i.test(text) ? style.color : text.replace(/\sicc-color\(.*/, ''));
  } catch (caught) {
    asDiagnostic(caught);
    return undefined;
  }
}

/** A gradient's mean colour. `chain` is the gradient, and those that it takes its stops from. */
export function meanColor(chain: Element[], styles: Styles): Color | undefined {
  const holder = chain.find((gradient) => gradient.querySelector('stop'));
  if (!holder) return undefined;
  let offset = 0;
  const stops = [...holder.querySelectorAll('stop')].map((stop) => {
    const style = styles.of(stop);
    const [red, green, blue, alpha] = readColor(style['stop-color'], style) ?? [0, 0, 0, 1];
    offset = Math.max(offset, readShare(stop.getAttribute('offset'), 0));
    return { offset, channels: [red, green, blue, alpha * readShare(style['stop-opacity'])] };
  });
  const sums = [0, 0, 0, 0];
  let total = 0;
  for (let sample = 0; sample < SAMPLES; sample++) {
    const at = (sample + 0.5) / SAMPLES;
    const to = stops.find((stop) => stop.offset > at) ?? stops.at(-1)!;
    const from = stops[stops.indexOf(to) - 1] ?? to;
    const share = from === to || at >= to.offset ? 1 : (at - from.offset) / (to.offset - from.offset);
    const mixed = from.channels.map((channel, i) => channel + (to.channels[i] - channel) * share);
    // The outer rings of a radial gradient are the larger.
    const weight = chain[0].localName === 'radialGradient' ? at : 1;
    mixed.forEach((channel, i) => (sums[i] += weight * channel * (i < 3 ? mixed[3] : 1)));
    total += weight;
  }
  return [sums[0] / sums[3], sums[1] / sums[3], sums[2] / sums[3], sums[3] / total];
}
