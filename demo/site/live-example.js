// An example in the manual. A page has many, so each runs only near the screen, and gets its editor only on demand.
import { offerCopyAsPage } from './copy.js';
import { explainMedia } from './media.js';
import { Preview } from './preview.js';

/** How far into `listing` the caret is. */
function caretIn(listing) {
  const { anchorNode, anchorOffset } = getSelection();
  if (!listing.contains(anchorNode)) return 0;
  const before = new Range();
  before.setStart(listing, 0);
  before.setEnd(anchorNode, anchorOffset);
  return before.toString().length;
}

export class LiveExample {
  #root;
  #key;
  #markup;
  #preview;
  #isNear = false;
  /** The loading of the editor, once that has begun. */
  #opening;
  #workbench;

  /** `key` tells the examples of one page apart. */
  constructor(root, key) {
    const listing = root.querySelector('pre');
    this.#root = root;
    this.#key = key;
    this.#markup = listing.textContent;
    this.#preview = new Preview(root.querySelector('.preview'));

    offerCopyAsPage(root, () => this.#workbench?.markup ?? this.#markup);
    root.querySelector('.edit').onclick = () => this.#edit(0);
    listing.onclick = () => getSelection().isCollapsed && this.#edit(caretIn(listing));
    // The reader edited this example before a reload.
    if (history.state?.[key]) this.#open();

    const onChange = (entries) => this.#setNear(entries.at(-1).isIntersecting);
    new IntersectionObserver(onChange, { rootMargin: '50%' }).observe(root);
  }

  pause(isPaused) {
    this.#preview.pause(isPaused);
  }

  #setNear(isNear) {
    if (isNear === this.#isNear) return;
    this.#isNear = isNear;
    if (!isNear) this.#preview.stop();
    else if (this.#workbench) this.#workbench.resume();
    else this.#runUnedited();
  }

  /** The editor has a list of problems. Until then the notice says why a picture is missing, as without WebGL. */
  #runUnedited() {
    const notice = this.#root.querySelector('.notice');
    notice.replaceChildren();
    this.#preview.run(this.#markup, [], ({ problem }) => {
      if (problem && !problem.isWarning) notice.textContent = explainMedia(String(problem.message));
    });
  }

  #open() {
    return (this.#opening ??= import('./kept-workbench.js').then(({ keptWorkbench }) => {
      this.#workbench = keptWorkbench(this.#root, this.#key, {
        markup: this.#markup,
        preview: this.#preview,
      });
      this.#root.querySelector('.edit').remove();
    }));
  }

  async #edit(position) {
    await this.#open();
    this.#workbench.focus(position);
  }
}
