import { create } from './create.js';
import { allDrafts, readDraft, removeDraft, titleOf, writeDraft } from './drafts.js';

/** The drafts in the Open dialog. A deleted one keeps its row, with Undo, for as long as the page is open. */
export class DraftList {
  #list;
  #keeper;
  #onChange;
  #deleted = new Map();

  constructor(list, keeper, onChange) {
    this.#list = list;
    this.#keeper = keeper;
    this.#onChange = onChange;
  }

  update() {
    const drafts = [...allDrafts(), ...this.#deleted.values()].sort((a, b) => b.savedAt - a.savedAt);
    this.#list.replaceChildren(...drafts.map((draft) => this.#row(draft)));
  }

  #row(draft) {
    const title = titleOf(draft);
    const isDeleted = this.#deleted.has(draft.id);
    const isOpen = draft.id === this.#keeper.draft?.id;
    const time = new Date(draft.savedAt).toLocaleString([], { dateStyle: 'medium', timeStyle: 'short' });
    const href = `playground.html?draft=${encodeURIComponent(draft.id)}`;
    const action = isDeleted ? 'Undo' : 'Delete';
    const row = create(
      'li',
      {},
      isDeleted ? create('del', {}, title) : create('a', { href, ariaCurrent: String(isOpen) }, title),
      create('small', {}, isDeleted ? 'Deleted' : isOpen ? `Open now · ${time}` : time),
      create(
        'button',
        { className: 'quiet', ariaLabel: `${action}: ${title}`, onclick: () => this.#toggle(draft, row) },
        action,
      ),
    );
    return row;
  }

  #toggle(listed, row) {
    const { id } = listed;
    if (this.#deleted.has(id)) {
      if (!writeDraft(this.#deleted.get(id)))
        return row.querySelector('small').replaceChildren('Storage is full');
      this.#deleted.delete(id);
    } else {
      // Another tab may have saved more since the list was made.
      this.#deleted.set(id, readDraft(id) ?? listed);
      removeDraft(id);
    }
    const next = this.#row(listed);
    row.replaceWith(next);
    next.querySelector('button').focus();
    this.#onChange();
  }
}
