import { ticks, tickStep } from 'd3-array';
import { utcTicks } from 'd3-time';
import { getOrAdd } from '../../../support/collections.js';

/** The values along an axis or a colour bar. A date is milliseconds since 1970, and a category its index. */
export interface Scale {
  readonly kind: 'number' | 'date' | 'category';
  readonly from: number;
  readonly to: number;
  readonly categories?: readonly string[];
}

export interface Tick {
  /** From 0 at the scale's start to 1 at its end. */
  readonly share: number;
  readonly text: string;
  /** Where only every nth tick has room for its text, those whose rank is a multiple of n get it. */
  readonly rank: number;
}

export interface Ticks {
  readonly ticks: readonly Tick[];
  /** What all the ticks have in common and leave out, such as their year. */
  readonly shared?: string;
}

type Formatter = { format(value: number): string };
type Marks = { values: number[]; texts: string[]; firstRank?: number; shared?: string };

const MOST_CATEGORIES = 40;
const DAY = 86_400_000;

/** Making a formatter takes far longer than using one, and live data needs new ticks in every frame. */
const formatters = new Map<string, Formatter>();

function formatted<Options>(
  Kind: new (lang: string, options: Options) => Formatter,
  lang: string,
  options: Options,
  value: number,
): string {
  const create = (): Formatter => {
    try {
      return new Kind(lang || 'en', options);
    } catch {
      // A page's `lang` need not be well formed.
      return new Kind('en', options);
    }
  };
  return getOrAdd(formatters, lang + JSON.stringify(options), create).format(value);
}

export const formatNumber = (value: number, lang: string, options: Intl.NumberFormatOptions): string =>
  formatted(Intl.NumberFormat, lang, options, value + 0).replaceAll('-', '−');

export const formatDate = (time: number, lang: string, options: Intl.DateTimeFormatOptions): string =>
  formatted(Intl.DateTimeFormat, lang, { ...options, timeZone: 'UTC' }, time);

export const exponentOf = (value: number): number => Math.floor(Math.log10(value) + 1e-9);

/** One value in full, with no more significant digits than `digits`. */
export function formatValue(
  value: number,
  { kind, categories }: Partial<Scale>,
  lang: string,
  digits = 15,
): string {
  if (kind === 'category') return categories![Math.round(value)] ?? '';
  if (kind === 'date') {
    const timeStyle = value % 60_000 ? 'medium' : value % DAY ? 'short' : undefined;
    return (
      formatDate(value, lang, { dateStyle: 'medium', timeStyle, hourCycle: 'h23' }) +
      (timeStyle ? ' UTC' : '')
    );
  }
  const size = Math.abs(value);
  return formatNumber(value, lang, {
    maximumSignificantDigits: digits,
    useGrouping: size >= 1e4,
    notation: size && (size < 1e-4 || size >= 1e15) ? 'scientific' : 'standard',
  }).replace('E', 'e');
}

function numberMarks(low: number, high: number, count: number, lang: string): Marks {
  const step = tickStep(low, high, count);
  const values = ticks(low, high, count);
  const [first, last] = [exponentOf(Math.max(...values.map(Math.abs), step)), exponentOf(step)];
  const exponent = first < -3 || first > 14 || (first > 6 && first - last < 3) ? first : 0;
  const decimals = Math.max(exponent - last, 0);
  // Years have no separator.
  const options = {
    minimumFractionDigits: exponent ? 0 : decimals,
    maximumFractionDigits: decimals,
    useGrouping: first > 3,
  };
  const suffix = exponent ? `e${exponent}`.replace('-', '−') : '';
  const texts = values.map((value) =>
    value ? formatNumber(value / 10 ** exponent, lang, options) + suffix : '0',
  );
  return { values, texts, firstRank: Math.round(values[0] / step) };
}

function dateMarks(low: number, high: number, count: number, lang: string): Marks {
  const dates = utcTicks(new Date(low), new Date(high), count);
  const values = dates.map(Number);
  const areAll = (unit: number): boolean => values.every((time) => time % unit === 0);
  const isOne = (length: number): boolean =>
    new Set(dates.map((date) => date.toISOString().slice(0, length))).size === 1;
  const [year, month, day] = [{ year: 'numeric' }, { month: 'short' }, { day: 'numeric' }] as const;
  let own: Intl.DateTimeFormatOptions;
  let shared: Intl.DateTimeFormatOptions | undefined;
  if (!areAll(DAY)) {
    own = { hour: '2-digit', minute: '2-digit', hourCycle: 'h23' };
    if (!areAll(60_000)) own.second = '2-digit';
    if (!areAll(1000)) own.fractionalSecondDigits = 3;
    if (isOne(10)) shared = { ...year, ...month, ...day };
    else [own, shared] = [{ ...own, ...month, ...day }, isOne(4) ? year : undefined];
  } else if (dates.some((date) => date.getUTCDate() > 1)) {
    [own, shared] = isOne(4) ? [{ ...month, ...day }, year] : [{ ...year, ...month, ...day }, undefined];
  } else if (dates.some((date) => date.getUTCMonth())) {
    [own, shared] = isOne(4) ? [month, year] : [{ ...year, ...month }, undefined];
  } else {
    own = year;
  }
  const texts = values.map((time) => formatDate(time, lang, own));
  return { values, texts, shared: shared && formatDate(values[0], lang, shared) };
}

function categoryMarks(low: number, high: number, categories: readonly string[]): Marks {
  const [first, last] = [Math.max(Math.ceil(low), 0), Math.min(high, categories.length - 1)];
  const values = [];
  for (let at = first; at <= last; at += Math.ceil((last - first + 1) / MOST_CATEGORIES)) values.push(at);
  return { values, texts: values.map((at) => categories[at]) };
}

/** About `count` round values, and at least two, written in the page's language. */
export function ticksOf(scale: Scale, count: number, lang: string): Ticks {
  const { kind, from, to, categories } = scale;
  if (from === to) return { ticks: [{ share: 0.5, text: formatValue(from, scale, lang, 7), rank: 0 }] };
  const [low, high] = [Math.min(from, to), Math.max(from, to)];
  const marksOf = kind === 'date' && high - low >= 2 ? dateMarks : numberMarks;
  let marks = kind === 'category' ? categoryMarks(low, high, categories!) : marksOf(low, high, count, lang);
  if (kind !== 'category' && marks.values.length < 3) marks = marksOf(low, high, count + 2, lang);
  const { values, texts, firstRank = 0, shared } = marks;
  return {
    ticks: values.map((value, i) => ({
      share: (value - from) / (to - from),
      text: texts[i],
      rank: firstRank + i,
    })),
    shared,
  };
}

/** A title with what its ticks leave out. */
export const titleWith = (title: string, { shared }: Ticks): string =>
  title && shared ? `${title} (${shared})` : (shared ?? title);
