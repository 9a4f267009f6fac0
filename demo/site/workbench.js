import { create } from './create.js';
import { DraftKeeper } from './draft-keeper.js';
import { createEditor } from './editor.js';
import { forgetFreeze, hasFrozen, markStarting } from './freeze-guard.js';
import { hintsFor, isBareShader } from './hints.js';
import { outline } from './outline.js';
import { Preview } from './preview.js';
import { ProblemList } from './problem-list.js';

const TYPING_PAUSE_MS = 400;

const isJavaScript = ({ name, attributes }) =>
  (name === 'script' && !/shader|glsl/i.test(attributes.get('type')?.value)) ||
  [...attributes.keys()].some((attribute) => attribute.startsWith('on'));

/**
 * An editor and its preview, in the markup of pages/workbench.js somewhere inside `root`. Each edit is saved by
 * `keeper`, and then fires `edit`.
 */
export class Workbench extends EventTarget {
  /** False while the editor holds text that the browser would not store. */
  isSaved = true;
  /** Markup that froze a page does not run until the user asks. */
  #isHeld = false;
  #unmark;
  #timer;
  #notice;
  #keeper;
  #editor;
  #preview;
  #problems;

  constructor(
    root,
    { markup, keeper = new DraftKeeper(), preview = new Preview(root.querySelector('.preview')) },
  ) {
    super();
    this.#keeper = keeper;
    this.#preview = preview;
    this.#notice = root.querySelector('.notice');
    const holder = root.querySelector('.editor');
    holder.replaceChildren();
    this.#editor = createEditor(holder, markup, () => this.#onEdit());
    this.#problems = new ProblemList(root.querySelector('.problems'), this.#editor);
    addEventListener('beforeunload', (event) => this.isSaved || event.preventDefault());
    this.#start();
  }

  get markup() {
    return this.#editor.state.doc.toString();
  }

  /** Shows a message, with any buttons that answer it. */
  notify(...content) {
    this.#notice.replaceChildren(...content);
  }

  run() {
    clearTimeout(this.#timer);
    if (this.#isHeld) this.notify();
    this.#isHeld = false;
    const { markup } = this;
    const shown = isBareShader(markup) ? '' : markup;
    const elements = outline(shown);
    this.#problems.clear();
    for (const hint of hintsFor(markup, elements)) this.#problems.suggest(hint);
    this.#unmark?.();
    const unmark = (this.#unmark = elements.some(isJavaScript) ? markStarting(markup) : undefined);
    this.#preview.run(shown, elements, ({ problem, hasLoaded }) => {
      if (hasLoaded) unmark?.();
      if (problem && markup === this.markup) this.#problems.add(problem, elements);
    });
  }

  /** Runs the markup again after its preview was stopped, unless it froze a page. */
  resume() {
    if (!this.#isHeld) this.run();
  }

  focus(position) {
    this.#editor.dispatch({ selection: { anchor: position } });
    this.#editor.focus();
  }

  async #start() {
    const { markup } = this;
    const froze = await hasFrozen(markup);
    if (markup !== this.markup) return forgetFreeze(markup);
    if (!froze) return this.run();
    this.#isHeld = true;
    const onclick = () => (forgetFreeze(markup), this.run());
    this.notify(
      'This markup froze the page last time. Mend it first. ',
      create('button', { className: 'quiet', onclick }, 'Run it now'),
    );
  }

  #onEdit() {
    this.isSaved = this.#keeper.save(this.markup);
    if (!this.isSaved) this.notify('This browser will not store your markup. Copy it before you leave.');
    else if (!this.#isHeld) this.notify();
    clearTimeout(this.#timer);
    if (!this.#isHeld) this.#timer = setTimeout(() => this.run(), TYPING_PAUSE_MS);
    this.dispatchEvent(new Event('edit'));
  }
}
