import { Diagnostic } from '../../diagnostics/diagnostic.js';
import { PAGE_COLOR } from '../../values/color.js';

// Fills the page's style into the text of a value, so that the ordinary parsers can read it.

export interface PageStyle {
  /** The value of a custom property, or "" if it has none. */
  variable(name: string): string;
  /** What `currentcolor` or a system colour comes to. Any other word comes back as it is. */
  color(keyword: string): string;
  readonly isDark: boolean;
  /** Evaluates `calc()` and the like. Returns "" if the result is not a number. */
  calculate(expression: string): string;
}

const PAGE_COLORS = RegExp(PAGE_COLOR, 'gi');
const MATH = /^(calc|min|max|clamp|round|mod|rem|abs|sign|pow|sqrt|hypot|exp|log|sin|cos|tan)$/;
const NUMBER_WITH_UNIT = /(?<![\w#.-])([+-]?[\d.]+(?:e[+-]?\d+)?)(px|deg|ms|s|%)(?!\w)/gi;
const UNIT_SIZES: Partial<Record<string, number>> = { '%': 0.01, ms: 0.001 };

interface Rewriter {
  /** `parts` holds the call's arguments, split at its top-level commas. */
  call(name: string, parts: string[]): string;
  plain(text: string): string;
}

/** Rewrites the outermost function calls in a text, and what lies between them. */
function rewrite(text: string, { call, plain }: Rewriter): string {
  const opening = /([a-z][\w-]*)\(/i.exec(text);
  if (!opening) return plain(text);
  const parts = [''];
  let at = opening.index + opening[0].length;
  for (let depth = 0; text[at] !== ')' || depth; at++) {
    if (at >= text.length) throw new Diagnostic('invalid-value', `expected a ")" to close "${opening[0]}".`);
    depth += Number(text[at] === '(') - Number(text[at] === ')');
    if (text[at] === ',' && !depth) parts.push('');
    else parts[parts.length - 1] += text[at];
  }
  return (
    plain(text.slice(0, opening.index)) +
    call(opening[1].toLowerCase(), parts) +
    rewrite(text.slice(at + 1), { call, plain })
  );
}

function substitute(text: string, style: PageStyle): string {
  return rewrite(text, {
    plain: (between) => between.replace(PAGE_COLORS, (keyword) => style.color(keyword)),
    call(name, parts) {
      if (name === 'light-dark' && parts.length === 2)
        return substitute(parts[Number(style.isDark)], style).trim();
      if (name !== 'var') return `${name}(${substitute(parts.join(), style)})`;
      const [variable, ...fallback] = parts.map((part) => part.trim());
      const value = variable.startsWith('--') && style.variable(variable);
      if (value || fallback.length) return substitute(value || fallback.join(), style);
      throw new Diagnostic(
        'undefined-variable',
        `the CSS variable ${variable} is not defined on the canvas. Define it there or on an ancestor, or give a fallback.`,
      );
    },
  });
}

/** Like `plainNumbers`, for an attribute in which 50% and .5 mean different things. */
function asPercentage(text: string, style: PageStyle): string {
  const plain = plainNumbers(text, style);
  return text.includes('%') && isFinite(Number(plain)) ? `${100 * Number(plain)}%` : plain;
}

/** Outside a colour, CSS's numbers become plain ones: 50% is .5, and 90deg is 90. */
function plainNumbers(text: string, style: PageStyle): string {
  const plain = (between: string): string =>
    between.replace(NUMBER_WITH_UNIT, (_, number: string, unit: string) =>
      String(Number(number) * (UNIT_SIZES[unit.toLowerCase()] ?? 1)),
    );
  return rewrite(text, {
    plain,
    call(name, parts) {
      const whole = `${name}(${parts.join()})`;
      return (MATH.test(name) && (style.calculate(whole) || style.calculate(plain(whole)))) || whole;
    },
  });
}

export const resolveText = (text: string, style: PageStyle, keepsPercentage?: boolean): string =>
  (keepsPercentage ? asPercentage : plainNumbers)(substitute(text, style), style);
