// The colours of a map, by name or from a list.

import {
  interpolateBlues,
  interpolateBrBG,
  interpolateCividis,
  interpolateGreens,
  interpolateInferno,
  interpolateMagma,
  interpolatePiYG,
  interpolatePlasma,
  interpolatePuOr,
  interpolateRdBu,
  interpolateRdYlBu,
  interpolateReds,
  interpolateSpectral,
  interpolateTurbo,
  interpolateViridis,
  interpolateYlOrRd,
  schemeTableau10,
} from 'd3-scale-chromatic';
import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { checkLimit } from '../../diagnostics/limits.js';
import { anyOf, didYouMean } from '../../diagnostics/wording.js';
import { Interned } from '../../support/identity.js';
import { color, cssColors, type Color } from '../../values/color.js';
import { isList } from '../../values/parsers.js';
import { MOST_STOPS } from './glsl/mapping-chunk.js';

/** Red, green, blue and straight alpha, in sRGB from 0 to 255. */
export type Stop = readonly number[];

/** Evenly spaced colours. */
export interface Ramp {
  readonly stops: readonly Stop[];
  /** Whether each stop fills an equal share of the range. Otherwise the stops blend. */
  readonly isStepped: boolean;
  /** Whether the page chose each stop. */
  readonly isList?: boolean;
}

type Interpolator = (share: number) => string;

/** These are defined as tables of 256 colours. */
const TABLES = {
  viridis: interpolateViridis,
  magma: interpolateMagma,
  inferno: interpolateInferno,
  plasma: interpolatePlasma,
};

const grey: Interpolator = (share) =>
  `rgb(${Array(3)
    .fill(Math.round(255 * share))
    .join()})`;

const MAPS: Record<string, Interpolator> = {
  ...TABLES,
  cividis: interpolateCividis,
  turbo: interpolateTurbo,
  grey,
  gray: grey,
  Blues: interpolateBlues,
  Greens: interpolateGreens,
  Reds: interpolateReds,
  YlOrRd: interpolateYlOrRd,
  RdBu: interpolateRdBu,
  RdYlBu: interpolateRdYlBu,
  BrBG: interpolateBrBG,
  PiYG: interpolatePiYG,
  PuOr: interpolatePuOr,
  Spectral: interpolateSpectral,
};

/** `_r` is Matplotlib's spelling. */
const REVERSED = /(_r|[\s,-]+reversed?)$/i;

const toStop = (channels: Color): Stop => channels.map((channel) => Math.round(255 * channel));

const ramps = new Interned<Ramp>();

function namedRamp(name: string): Ramp {
  const stops = Array.from({ length: MOST_STOPS }, (_, i) => toStop(color(MAPS[name](i / (MOST_STOPS - 1)))));
  return { stops, isStepped: name in TABLES };
}

function listedRamp(colors: Color[]): Ramp {
  if (!colors.length) throw new Diagnostic('invalid-value', 'expected the name of a map, or CSS colours.');
  checkLimit('colours', colors.length, MOST_STOPS);
  return { stops: colors.map(toStop), isStepped: false, isList: true };
}

function rampOfText(text: string): Ramp {
  if (REVERSED.test(text)) {
    const ramp = rampOfText(text.replace(REVERSED, ''));
    return { ...ramp, stops: [...ramp.stops].reverse() };
  }
  const names = Object.keys(MAPS);
  const name = names.find((known) => known.toLowerCase() === text.toLowerCase());
  if (name) return namedRamp(name);
  if (!/^\w+$/.test(text)) return listedRamp(cssColors(text));
  throw new Diagnostic(
    'invalid-value',
    `expected two or more CSS colours, or ${anyOf(names)}.${didYouMean(text, names)}`,
  );
}

/** Throws if the input is no colour map. */
export function readRamp(input: unknown): Ramp {
  if (isList(input)) return listedRamp(Array.from(input, color));
  const text = String(input).trim();
  return ramps.get(text, () => rampOfText(text));
}

function stopAt({ stops }: Ramp, share: number): Stop {
  const place = share * (stops.length - 1);
  const [from, to] = [stops[Math.floor(place)], stops[Math.ceil(place)]];
  return from.map((channel, i) => Math.round(channel + (to[i] - channel) * (place % 1)));
}

/** The golden ratio's fraction. Its multiples never bunch, so categories that are neighbours differ. */
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** One colour for each category: a list's in order if it has enough, and otherwise spread along the map. */
export function categoryRamp(given: Ramp | undefined, categories: number): Ramp {
  const length = Math.min(categories, MOST_STOPS) || 1;
  const ramp = given ?? readRamp(length > schemeTableau10.length ? 'turbo' : schemeTableau10);
  const stops = Array.from({ length }, (_, i) =>
    ramp.isList && length <= ramp.stops.length
      ? ramp.stops[i]
      : stopAt(ramp, given ? (length > 1 ? i / (length - 1) : 0.5) : (0.1 + i * GOLDEN) % 1),
  );
  return { stops, isStepped: true };
}
