import { Diagnostic, type CanvasController, type CanvasSession } from '../../entries/extend.js';
import type { XrMode } from './device.js';
import { enterXr, hasMode } from './visits.js';
import type { XrNavigator } from './webxr.js';

const LABELS = { ar: 'View in AR', vr: 'Enter VR' };

const STYLES = `
.xr { position: absolute; z-index: 1; inset: 0; padding: 12px; display: flex; gap: 8px; align-items: end; justify-content: end; pointer-events: none; }
.xr button, .xr ::slotted(*) { pointer-events: auto; }
.xr button { min-height: 44px; padding: 0 16px; border: 1px solid #0003; border-radius: 22px; font: 600 14px system-ui, sans-serif; color: #222; background: #fff; cursor: pointer; }
.xr:not(.ar, .vr), .xr:not(.ar) ::slotted([value=ar i]), .xr:not(.vr) ::slotted([value=vr i]) { display: none !important; }`;

/** Shows a button for each mode that the canvas asks for and the device has. */
export class XrButtons implements CanvasController {
  static isWanted({ element }: CanvasSession): unknown {
    return element.node.xr;
  }

  readonly #bar = Object.assign(document.createElement('div'), { className: 'xr' });
  readonly #slot = this.#bar.appendChild(Object.assign(document.createElement('slot'), { name: 'xr' }));
  #sheet?: CSSStyleSheet;
  #modes: XrMode[] = [];
  /** The value of `xr` that the buttons are for. */
  #asked?: string;

  constructor(private readonly host: CanvasSession) {
    this.#bar.addEventListener('click', (event) => {
      const named = (event.composedPath() as HTMLElement[]).map((inner) => inner.getAttribute?.('value'));
      const mode = this.#modes.find((each) => named.some((name) => name?.toLowerCase() === each));
      host.element.report('xr');
      // A refusal by the user is no fault of the page's, which hears of it only by `gl-xr`.
      enterXr(host, mode ?? this.#modes[0]).catch(
        (error) => error instanceof Diagnostic && host.element.report('xr', error),
      );
    });
  }

  hostConnected(): void {
    const root = this.host.element.shadowRoot!;
    this.#sheet = new this.host.window.CSSStyleSheet();
    this.#sheet.replaceSync(STYLES);
    root.adoptedStyleSheets.push(this.#sheet);
    root.append(this.#bar);
    (navigator as XrNavigator).xr?.addEventListener('devicechange', this);
  }

  hostDisconnected(): void {
    const root = this.host.element.shadowRoot!;
    root.adoptedStyleSheets = root.adoptedStyleSheets.filter((sheet) => sheet !== this.#sheet);
    this.#bar.remove();
    this.host.element.report('xr');
    (navigator as XrNavigator).xr?.removeEventListener('devicechange', this);
  }

  setElements(): void {
    if (this.#asked !== this.host.element.node.xr) this.handleEvent();
  }

  /** Asks the device again, as when a headset is plugged in. */
  handleEvent(): void {
    const asked = (this.#asked = this.host.element.node.xr);
    const modes = (asked?.split(' ') ?? []) as XrMode[];
    void Promise.all(modes.map(hasMode)).then(
      (answers) => asked === this.#asked && this.#show(modes.filter((_, i) => answers[i])),
    );
  }

  #show(modes: XrMode[]): void {
    this.#modes = modes;
    this.#bar.className = ['xr', ...modes].join(' ');
    const buttons = modes.map((mode) =>
      Object.assign(document.createElement('button'), {
        type: 'button',
        value: mode,
        part: `xr-button ${mode}`,
        textContent: LABELS[mode],
      }),
    );
    this.#slot.replaceChildren(...buttons);
  }
}
