import { flatParent, isA } from '../../kernel/element/flat-tree.js';
import { getOrAdd, sameItems } from '../../support/collections.js';
import {
  affectsValues,
  lookNextFrame,
  unwatchAnimations,
  watchAnimations,
  type AnimationWatcher,
} from './animation-watch.js';
import type { PageStyle } from './style-text.js';

/** A custom property that joins every variable that is read, so that one transition covers them all. */
const COPIES = '--gle-copies';
const WHITE = 'rgb(255, 255, 255)';

// A change of style fires no event but a transition does, so a hidden sensor element transitions all that is read.
const SENSOR_STYLE = `position: absolute; width: 1px; height: 1px; visibility: hidden; forced-color-adjust: none;
  background-color: light-dark(black, white);
  transition: color 1ms step-start, background-color 1ms step-start, ${COPIES} 1ms step-start allow-discrete`;

const ANIMATION_EVENTS = ['transitionrun', 'animationstart', 'transitioncancel', 'animationcancel'];
/** What commonly starts a script's animation, or sets a paused one running. */
const USER_EVENTS = ['pointerover', 'pointerout', 'pointerdown', 'focusin', 'focusout', 'click', 'keydown'];

/** Reads one element's style, and tells listeners when it changes. No style is read while nothing changes. */
export class StyleWatch implements PageStyle, AnimationWatcher {
  readonly listeners = new Set<() => void>();
  isDark = false;
  ancestors: Element[] = [];
  roots: Node[] = [];
  readonly #variables = new Map<string, string>();
  /** The variables that have been read since a listener last joined. */
  readonly #upToDate = new Set<string>();
  /** Whether one listener has come upon a new value, which the others have yet to hear of. */
  #hasNews = false;
  readonly #colors = new Map<string, string>();
  readonly #sensor: HTMLElement;
  readonly #calculator: HTMLElement;
  /** An element that is not displayed has no transitions, so the style is read again when the sensor reappears. */
  readonly #displayObserver = new ResizeObserver(() => this.wake());
  #listening?: AbortController;
  #isLookUpDue = false;
  /** Whether the sensor has yet to hear of some variables. It is told of many at once, since it lists them all. */
  #hasNewNames = false;
  /** How many listeners have left since the variables were last sifted. */
  #leavers = 0;
  #request?: number;

  constructor(
    private readonly host: Element,
    root: ShadowRoot,
  ) {
    const sensor = (this.#sensor = root.appendChild(host.ownerDocument.createElement('div')));
    this.#calculator = sensor.appendChild(host.ownerDocument.createElement('div'));
    sensor.style.cssText = SENSOR_STYLE;
    for (const type of ['transitionrun', 'transitionstart', 'transitionend', 'transitioncancel']) {
      sensor.addEventListener(type, (event) => {
        event.stopPropagation();
        this.wake();
      });
    }
    this.#displayObserver.observe(sensor);
    host.ownerDocument.addEventListener('readystatechange', this.#tellAll);
    watchAnimations(this);
  }

  variable(name: string): string {
    const known = this.#variables.get(name);
    if (known !== undefined && this.#upToDate.has(name)) return known;
    const value = getComputedStyle(this.host).getPropertyValue(name).trim();
    this.#upToDate.add(name);
    if (value === known) return value;
    this.#variables.set(name, value);
    if (known === undefined) this.#hasNewNames = true;
    else this.#hasNews = true;
    this.#wakeNextFrame();
    return value;
  }

  color(keyword: string): string {
    return getOrAdd(this.#colors, keyword, () => this.#readColor(keyword));
  }

  calculate(expression: string): string {
    const { style } = this.#calculator;
    style.scale = '';
    style.scale = expression;
    return style.scale && getComputedStyle(this.#calculator).scale;
  }

  /**
   * Reads the style, then in a microtask finds the ancestors of the host, which may have moved. Once per burst. The
   * variables may be many, so each is read only when it is asked for.
   */
  join(): void {
    if (this.#isLookUpDue) return;
    this.#isLookUpDue = true;
    this.#upToDate.clear();
    this.#read(false, false);
    queueMicrotask(() => {
      this.#isLookUpDue = false;
      if (this.listeners.size) this.#followAncestors();
    });
  }

  leave(listener: () => void): void {
    this.listeners.delete(listener);
    if (++this.#leavers > this.listeners.size) this.#wakeNextFrame();
  }

  dispose(): void {
    this.host.ownerDocument.removeEventListener('readystatechange', this.#tellAll);
    this.#listening?.abort();
    this.#displayObserver.disconnect();
    this.#sensor.remove();
    cancelAnimationFrame(this.#request ?? 0);
    unwatchAnimations(this);
  }

  /** A host outside any canvas may be named from all of them, so every canvas wakes its watch. */
  readFor(canvas: Element): void {
    if (canvas === this.host || !isA(this.host, 'gl-canvas')) this.wake();
  }

  #readColor(keyword: string): string {
    if (/^current/i.test(keyword)) return getComputedStyle(this.host).color;
    const { style } = this.#calculator;
    style.color = '';
    style.color = keyword;
    return style.color ? getComputedStyle(this.#calculator).color : keyword;
  }

  /** Also called as the page loads, since a variable that is still undefined at the end is an error. */
  readonly #tellAll = (): void => this.#read(true);

  /** Forgets the variables that no listener reads any more, and has the sensor follow the rest. */
  #updateNames(): void {
    if (this.#leavers > this.listeners.size) {
      this.#leavers = 0;
      this.#variables.clear();
      this.#upToDate.clear();
      this.#hasNewNames = true;
      this.#tellAll();
    }
    if (!this.#hasNewNames) return;
    this.#hasNewNames = false;
    const copies = Array.from(this.#variables.keys(), (name) => `var(${CSS.escape(name)},)`);
    this.#sensor.style.setProperty(COPIES, `[${copies.join('/')}]`);
    // The next change needs a style to start its transition from.
    void getComputedStyle(this.#sensor).color;
  }

  #read(hasChanged = false, withVariables = true): void {
    if (!this.host.isConnected) return;
    const style = getComputedStyle(this.host);
    const isDark = getComputedStyle(this.#sensor).backgroundColor === WHITE;
    hasChanged ||= isDark !== this.isDark;
    this.isDark = isDark;
    const refresh = (known: Map<string, string>, read: (name: string) => string): void =>
      known.forEach((before, name) => {
        const value = read(name);
        hasChanged ||= value !== before;
        known.set(name, value);
      });
    if (withVariables) refresh(this.#variables, (name) => style.getPropertyValue(name).trim());
    refresh(this.#colors, (keyword) => this.#readColor(keyword));
    if (!hasChanged && !this.#hasNews) return;
    this.#hasNews = false;
    for (const listener of this.listeners) listener();
  }

  /** An inherited value that is being animated starts no transitions, so it is read on each frame while that lasts. */
  wake(): void {
    if (!this.listeners.size || !this.host.isConnected) return;
    this.#read();
    this.#updateNames();
    const animations = this.ancestors.flatMap((ancestor) => ancestor.getAnimations()).filter(affectsValues);
    if (animations.some(({ playState }) => playState === 'running')) this.#wakeNextFrame();
  }

  #wakeNextFrame(): void {
    this.#request ??= requestAnimationFrame(() => {
      this.#request = undefined;
      this.wake();
    });
  }

  #followAncestors(): void {
    const ancestors: Element[] = [];
    for (let element: Element | null = this.host; element; element = flatParent(element))
      ancestors.push(element);
    if (sameItems(ancestors, this.ancestors)) return;
    this.ancestors = ancestors;
    this.#listening?.abort();
    const options = { signal: (this.#listening = new AbortController()).signal, capture: true };
    const onAnimation = ({ target }: Event): void => {
      if (ancestors.includes(target as Element)) this.wake();
    };
    this.roots = [...new Set(ancestors.map((ancestor) => ancestor.getRootNode()))];
    for (const root of this.roots) {
      for (const type of ANIMATION_EVENTS) root.addEventListener(type, onAnimation, options);
      for (const type of USER_EVENTS) root.addEventListener(type, () => lookNextFrame(), options);
    }
    this.wake();
  }
}
