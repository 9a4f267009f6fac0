import { checkLimit, LIMITS } from '../../../diagnostics/limits.js';
import { getOrAdd } from '../../../support/collections.js';
import type { Color } from '../../../values/color.js';
import type { Clip, Figure, Item, Stroke } from '../drawing/figure.js';
import { boxOfItems } from '../drawing/painter.js';
import { pathDataOf, rectangle } from './basic-shapes.js';
import {
  aboutOrigin,
  diagonalOf,
  fitViewBox,
  readLength,
  readTransform,
  viewBoxOf,
  type Size,
} from './measures.js';
import { meanColor, readColor, readShare } from './paints.js';
import { INITIAL_STYLE, Styles, type Style } from './styles.js';
import { MOST_ELEMENTS } from './xml.js';

/** What an element takes from where it is shown. */
interface Place {
  matrix: DOMMatrix;
  viewport: Size;
  style?: Style;
  /** The elements that it is shown by way of. To show one of them again would never end. */
  trail: Element[];
  /** In a clip path only outlines count, and not paints. */
  isInClip?: boolean;
}

/** What a file can hold that cannot be extruded. */
export type Omission = 'text' | 'image' | 'pattern' | 'marker' | 'outside';

const OMITTED: Record<string, Omission | undefined> = { text: 'text', flowRoot: 'text', image: 'image' };
const SOLID: Color = [1, 1, 1, 1];
/** Editors make a shape invisible with an opacity of nothing, or nearly. */
const FAINTEST = 0.02;

function strokeOf(style: Style, viewport: Size): Stroke {
  const length = (text: string, otherwise?: number): number =>
    readLength(text, diagonalOf(viewport), otherwise);
  const dashes = style['stroke-dasharray'].split(/[\s,]+/).map((dash) => length(dash));
  return {
    width: length(style['stroke-width'], 1),
    cap: style['stroke-linecap'],
    join: style['stroke-linejoin'],
    miterLimit: length(style['stroke-miterlimit'], 4),
    dashes: dashes.some((dash) => dash < 0) ? [] : [...dashes, ...dashes],
    dashOffset: length(style['stroke-dashoffset']),
    isFixed: style['vector-effect'] === 'non-scaling-stroke',
  };
}

/** Turns an SVG's elements into what they paint. It follows references only within the file. */
export class SvgReader {
  readonly omissions = new Set<Omission>();
  readonly #styles: Styles;
  readonly #byId = new Map<string, Element>();
  readonly #gradients = new Map<Element, Color | undefined>();
  #count = 0;

  constructor(private readonly root: Element) {
    this.#styles = new Styles(root);
    for (const element of [...root.querySelectorAll('[id]')].reverse()) this.#byId.set(element.id, element);
  }

  /** The size of the file's page. It is infinite if the file states none. */
  get pageSize(): Size {
    const box = viewBoxOf(this.root)?.slice(2);
    const [width, height] = ['width', 'height'].map((name) => readLength(this.root.getAttribute(name), NaN));
    return width > 0 && height > 0 ? [width, height] : [box?.[0] ?? Infinity, box?.[1] ?? Infinity];
  }

  read(): Item[] {
    return this.#read(this.root, {
      matrix: new DOMMatrix(),
      viewport: this.pageSize,
      style: INITIAL_STYLE,
      trail: [],
    });
  }

  /** The element that `#id` or `url(#id)` names. */
  #find(reference: string | null): Element | undefined {
    const target = /^url\(\s*["']?([^"')]*)/.exec(reference ?? '')?.[1] ?? reference ?? '';
    if (target.startsWith('#')) return this.#byId.get(target.slice(1).trim());
    this.omissions.add('outside');
    return undefined;
  }

  #readChildren(parent: Element, place: Place): Item[] {
    return [...parent.children].flatMap((child) => this.#read(child, place));
  }

  #read(element: Element, outer: Place, use?: Element): Item[] {
    if (outer.trail.includes(element)) return [];
    checkLimit('elements, with each <use> spelt out,', ++this.#count, MOST_ELEMENTS);
    checkLimit('nested elements', outer.trail.length, LIMITS.nesting);
    const style = this.#styles.of(element, outer.style);
    const opacity = outer.isInClip ? 1 : readShare(style.opacity);
    if (style.display === 'none' || opacity < FAINTEST) return [];
    const own =
      style.transform &&
      aboutOrigin(readTransform(style.transform), style['transform-origin'], outer.viewport);
    const matrix = own ? outer.matrix.multiply(own) : outer.matrix;
    const place = { ...outer, style, matrix, trail: [...outer.trail, element] };
    const items = this.#readContents(element, place, style, use);
    if (!items.length) return items;
    const clips = [style['clip-path'], style.mask].flatMap((reference) =>
      this.#readClips(reference, place, items),
    );
    return opacity < 1 || clips.length ? [{ items, opacity, clips }] : items;
  }

  #readContents(element: Element, place: Place, style: Style, use?: Element): Item[] {
    const name = element.localName;
    if (name === 'g' || name === 'a') return this.#readChildren(element, place);
    if (name === 'svg' || (name === 'symbol' && use)) return this.#readViewport(element, place, style, use);
    if (name === 'switch') {
      const chosen = [...element.children].find(
        (child) => !child.matches('[requiredExtensions], foreignObject'),
      );
      return chosen ? this.#read(chosen, place) : [];
    }
    if (name === 'use') {
      const target = element.hasAttribute('href') && this.#find(element.getAttribute('href'));
      return target ? this.#read(target, { ...place, matrix: this.#shifted(element, place) }, element) : [];
    }
    if (style.visibility !== 'visible') return [];
    const omitted = OMITTED[name];
    if (omitted === 'image' || (omitted === 'text' && element.textContent.trim()))
      this.omissions.add(omitted);
    const d = pathDataOf(element, place.viewport);
    return d ? this.#readFigures(d, place, style) : [];
  }

  #shifted(element: Element, { matrix, viewport }: Place): DOMMatrix {
    const [x, y] = ['x', 'y'].map((name, axis) => readLength(element.getAttribute(name), viewport[axis]));
    return matrix.translate(x, y);
  }

  #readViewport(element: Element, place: Place, style: Style, use?: Element): Item[] {
    const isRoot = element === this.root;
    const [width, height] = place.viewport.map((whole, axis) => {
      const name = axis ? 'height' : 'width';
      return isRoot ? whole : readLength(use?.getAttribute(name) ?? element.getAttribute(name), whole, whole);
    });
    const corner = isRoot ? place.matrix : this.#shifted(element, place);
    const box = viewBoxOf(element);
    const items = this.#readChildren(element, {
      ...place,
      matrix: corner.multiply(fitViewBox(element, [width, height])),
      viewport: box ? [box[2], box[3]] : [width, height],
    });
    if (!items.length || width === Infinity || (!isRoot && /visible|auto/.test(style.overflow))) return items;
    const page = { d: rectangle(0, 0, width, height), matrix: corner, color: SOLID };
    return [{ items, opacity: 1, clips: [{ items: [page] }] }];
  }

  #readClips(reference: string, place: Place, clipped: Item[]): Clip[] {
    const clip = reference.startsWith('url') && this.#find(reference);
    if (!clip || !clip.matches('clipPath, mask') || place.trail.includes(clip)) return [];
    const style = this.#styles.of(clip);
    const isInClip = clip.localName === 'clipPath';
    let matrix = place.matrix.multiply(readTransform(isInClip ? style.transform : ''));
    if (clip.getAttribute(isInClip ? 'clipPathUnits' : 'maskContentUnits') === 'objectBoundingBox') {
      const { left, right, low, high } = boxOfItems(clipped, place.matrix.inverse());
      matrix = matrix.translate(left, low).scale(right - left, high - low);
    }
    const trail = [...place.trail, clip];
    const items = this.#readChildren(clip, { ...place, matrix, style, trail, isInClip });
    return [
      { items, isLuminance: !isInClip && style['mask-type'] !== 'alpha' },
      ...this.#readClips(style['clip-path'], { ...place, trail }, clipped),
    ];
  }

  #readFigures(d: string, { matrix, viewport, isInClip }: Place, style: Style): Figure[] {
    if (isInClip) return [{ d, matrix, color: SOLID, isEvenOdd: style['clip-rule'] === 'evenodd' }];
    const stroke = strokeOf(style, viewport);
    const [fill, ink] = (['fill', 'stroke'] as const).map((part): Color | undefined => {
      const [red, green, blue, own] = this.#readPaint(style[part], style) ?? [0, 0, 0, 0];
      const alpha = own * readShare(style[`${part}-opacity`]);
      return alpha >= FAINTEST ? [red, green, blue, alpha > 0.999 ? 1 : alpha] : undefined;
    });
    if (/url/.test(style['marker-start'] + style['marker-mid'] + style['marker-end']))
      this.omissions.add('marker');
    const figures = [
      ...(fill ? [{ d, matrix, color: fill, isEvenOdd: style['fill-rule'] === 'evenodd' }] : []),
      ...(ink && stroke.width > 0 ? [{ d, matrix, color: ink, stroke }] : []),
    ];
    return /^(markers\s+)?stroke/.test(style['paint-order']) ? figures.reverse() : figures;
  }

  #readPaint(paint: string, style: Style): Color | undefined {
    if (!paint.startsWith('url')) return paint === 'none' ? undefined : readColor(paint, style);
    const server = this.#find(paint);
    if (!server) return readColor(paint.replace(/^[^)]*\)\s*/, ''), style);
    // Figma fills a shape with an image by way of a pattern.
    if (server.localName === 'pattern')
      this.omissions.add(this.root.querySelector('image') ? 'image' : 'pattern');
    return getOrAdd(this.#gradients, server, () => {
      const chain = new Set([server]);
      for (const gradient of chain) {
        const next = gradient.hasAttribute('href') && this.#find(gradient.getAttribute('href'));
        if (next) chain.add(next);
      }
      return server.localName.endsWith('Gradient') ? meanColor([...chain], this.#styles) : undefined;
    });
  }
}
