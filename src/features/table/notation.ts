/** What the text of one cell says. */
export interface Cell {
  kind: 'missing' | 'number' | 'date' | 'text';
  /** A date is in milliseconds since 1970. NaN unless the cell is a number or a date without a `doubt`. */
  value: number;
  /** Why a cell that looks like a number or a date cannot be read. It finishes a sentence about the cell. */
  doubt?: string;
}

const MISSING: Cell = { kind: 'missing', value: NaN };
const TEXT: Cell = { kind: 'text', value: NaN };

/** Missing in any column. The last are a spreadsheet's errors, such as #DIV/0!. */
export const NO_VALUE = /^(|<?na>?|n\/a|-?nan|nat|null|\\N|#n\/a|#[a-z/0]+[!?])$/i;
/** Missing where a number is expected. In a column of text, these may be categories. */
const NO_NUMBER = /^(none|nil|undefined|[-+]?inf(inity)?|[-–—.?]+)$/i;

const NUMBER = /^([-+]?)(?=[.,]?\d)([\d.,]+)(?:[ed]([-+]?\d+))?\s*(%?)$/i;
const SPACED_THOUSANDS = /^\D*\d{1,3}([\s'’]\d{3})+([.,]\d+)?\D*$/;
/** One mark with three digits after it, which is a decimal mark in one country and groups thousands in the next. */
const EITHER = /^[1-9]\d{0,2}[.,]\d{3}$/;
const COMMA_THOUSANDS = /^\d{1,3}(,\d{2,3})*,\d{3}(\.\d*)?$/;
/** Four groups without a fraction are more likely an IP address. */
const POINT_THOUSANDS = /^\d{1,3}((\.\d{3})+,\d*|(\.\d{3}){2})$/;
/** A time of day, a number with a unit, and the like. As categories they would give a wrong picture in silence. */
const NUMBER_LIKE =
  /^[-+<>~]?\d([\d\s.,:/°'"]*([NSEW]|[ap]m)?|\d*([.,]\d+\s?|\s)[a-zµ°/²³]{1,4}|\d*°[a-z])$/i;

const DATE =
  /^(\d{1,4}|[a-z]{3,9})([-/. ]) ?(\d\d?|[a-z]{3,9})(?:,?\2 ?(\d{1,4}))?(?:[T, ]+(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)? ?(?:Z|UTC|GMT|([-+]\d\d):?(\d\d)?)?)?$/i;
const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const WRITE_ISO = 'Write dates as 2024-12-31';

const monthOf = (part: string): number =>
  +part || MONTHS.findIndex((month) => month.startsWith(part.toLowerCase())) + 1;

const doubtful = (kind: Cell['kind'], doubt: string): Cell => ({ kind, value: NaN, doubt });

/**
 * How one table writes its numbers and dates. Each cell that can be read in only one way is evidence for those that
 * cannot, so a cell with a doubt is read again once the whole table has been seen.
 */
export class Notation {
  #hasDecimalPoints = false;
  #hasDecimalCommas = false;
  #hasThousandsPoints = false;
  #hasDayFirst = false;
  #hasMonthFirst = false;

  get decimalMark(): '.' | ',' {
    return this.#hasDecimalCommas && !this.#hasDecimalPoints ? ',' : '.';
  }

  /** `text` has no spaces around it. */
  read(text: string): Cell {
    if (NO_VALUE.test(text) || NO_NUMBER.test(text)) return MISSING;
    if (!/\d/.test(text)) return TEXT;
    return (
      this.#readDate(text) ??
      this.#readNumber(text) ??
      (NUMBER_LIKE.test(text) ? doubtful('number', 'which is not a plain number') : TEXT)
    );
  }

  #readNumber(text: string): Cell | undefined {
    const bare = (SPACED_THOUSANDS.test(text) ? text.replace(/(\d)[\s'’](?=\d)/g, '$1') : text)
      .replace(/^'|\s?\p{Sc}\s?/gu, '')
      // Accountants bracket a negative number, or put its sign last.
      .replace(/^[−–]|^\((.*)\)$|^([^-]*)-$/, '-$1$2');
    const [, sign, digits, exponent = 0, percent] = NUMBER.exec(bare) ?? [];
    const plain = digits && this.#withPoint(digits);
    if (plain === null)
      return doubtful(
        'number',
        'whose mark may be a decimal one or mark thousands. Save it without thousands marks, and with decimal points',
      );
    const value = plain ? +`${sign}${plain}e${+exponent - (percent ? 2 : 0)}` : NaN;
    return isNaN(value) ? undefined : { kind: 'number', value };
  }

  /** The digits with a decimal point and no other mark, or null if that can be done in two ways. */
  #withPoint(digits: string): string | null {
    const hasComma = digits.includes(',');
    const isDecimalComma = this.decimalMark === ',';
    if (EITHER.test(digits)) {
      if (!hasComma)
        return !isDecimalComma ? digits : this.#hasThousandsPoints ? digits.replace('.', '') : null;
      if (this.#hasDecimalCommas === this.#hasDecimalPoints) return null;
      return digits.replace(',', isDecimalComma ? '.' : '');
    }
    if (/^\d*,\d+$/.test(digits)) {
      this.#hasDecimalCommas = true;
      return digits.replace(',', '.');
    }
    if (POINT_THOUSANDS.test(digits)) {
      this.#hasDecimalCommas = this.#hasThousandsPoints = true;
      return digits.replaceAll('.', '').replace(',', '.');
    }
    if (!COMMA_THOUSANDS.test(digits) && !/^\d*\.\d+$/.test(digits)) return digits;
    this.#hasDecimalPoints = true;
    return digits.replaceAll(',', '');
  }

  /** A time without a zone is taken as UTC, so that the picture is the same for every reader. */
  #readDate(text: string): Cell | undefined {
    const match = DATE.exec(text);
    if (!match) return undefined;
    const [
      ,
      first,
      mark,
      second,
      third,
      hour = 0,
      minute = 0,
      seconds = 0,
      half,
      zone = '0',
      zoneMinutes = 0,
    ] = match;
    let [year, month, day] = [first, second, third ?? '1'];
    if (!third && !/^\d{4}-\d\d$/.test(text)) return undefined;
    if (!/^\d{4}$/.test(first)) {
      if (!monthOf(first) || !monthOf(second) || (mark === '.' && third.length < 4)) return undefined;
      if (third.length < 4) return doubtful('date', `which has no year of four digits. ${WRITE_ISO}`);
      const isDayFirst = this.#isDayFirst(first, second, mark);
      if (isDayFirst === undefined)
        return doubtful('date', `which may have its day or its month first. ${WRITE_ISO}`);
      [year, month, day] = isDayFirst ? [third, second, first] : [third, first, second];
    }
    const monthIndex = monthOf(month) - 1;
    const midnight = Date.UTC(+year, monthIndex, +day);
    if (new Date(midnight).getUTCMonth() !== monthIndex) return undefined;
    const hours = half ? (+hour % 12) + (/p/i.test(half) ? 12 : 0) : +hour;
    const offset = 60 * +zone + (zone[0] === '-' ? -zoneMinutes : +zoneMinutes);
    return {
      kind: 'date',
      value: midnight + Math.round(1000 * (60 * (60 * hours + +minute - offset) + +seconds)),
    };
  }

  #isDayFirst(first: string, second: string, mark: string): boolean | undefined {
    if (isNaN(+first)) return false;
    if (isNaN(+second) || mark === '.' || +first === +second) return true;
    if (+first > 12) return (this.#hasDayFirst = true);
    if (+second > 12) return !(this.#hasMonthFirst = true);
    return this.#hasDayFirst === this.#hasMonthFirst ? undefined : this.#hasDayFirst;
  }
}
