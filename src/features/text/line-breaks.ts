// The chunk for `max-width`. Lines break as in the common cases of Unicode's line breaking algorithm.

/** Chinese, Japanese and Korean break between characters. */
const WIDE =
  '\\p{sc=Hani}\\p{sc=Hira}\\p{sc=Kana}\\p{sc=Hang}\\p{Emoji_Presentation}、。，：；！？）」』】ー';
const ENDS_WIDE = RegExp(`[${WIDE}]\\ufe0f?$`, 'u');
const STARTS_WIDE = RegExp(`^[（「『【${WIDE}]`, 'u');
const NEVER_FIRST = /^[ \u00a0\u2060\p{Pe}\p{Pf}、。，：；！？ー々・!?,.:;%]/u;
const NEVER_LAST = /[\u00a0\u2060\p{Ps}\p{Pi}$]$/u;
/** These scripts have no spaces, and break between the words of the browser's dictionary. */
const UNSPACED = /[\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u;

const [graphemes, words] = (['grapheme', 'word'] as const).map(
  (granularity) => new Intl.Segmenter(undefined, { granularity }),
);

/** The pieces of a paragraph that must each stay on one line, with the spaces that follow them. */
function piecesOf(paragraph: string): string[] {
  const pieces: string[] = [];
  const wordStarts = new Set(
    UNSPACED.test(paragraph) ? Array.from(words.segment(paragraph), ({ index }) => index) : [],
  );
  let last = '';
  for (const { segment, index } of graphemes.segment(paragraph)) {
    const mayBreak =
      /[ \u200b\u3000]/.test(last) ||
      (!NEVER_FIRST.test(segment) &&
        !NEVER_LAST.test(last) &&
        (ENDS_WIDE.test(last) ||
          STARTS_WIDE.test(segment) ||
          (/[-‐–—]/.test(last) && pieces.at(-1) !== '-') ||
          (wordStarts.has(index) && UNSPACED.test(segment))));
    if (!last || (mayBreak && segment !== ' ')) pieces.push(segment);
    else pieces[pieces.length - 1] += segment;
    last = segment;
  }
  return pieces;
}

const withoutSpaces = (text: string): string => text.replace(/ +$/, '');

/** Breaks a paragraph into lines. As in CSS, a word that is too long for any line overflows. */
export function wrap(paragraph: string, maxWidth: number, widthOf: (text: string) => number): string[] {
  if (widthOf(paragraph) <= maxWidth) return [paragraph];
  const lines = [''];
  let used = 0;
  for (const piece of piecesOf(paragraph)) {
    if (used && used + widthOf(withoutSpaces(piece)) > maxWidth) {
      lines.push('');
      used = 0;
    }
    lines[lines.length - 1] += piece;
    used += widthOf(piece);
  }
  return lines.map(withoutSpaces);
}
