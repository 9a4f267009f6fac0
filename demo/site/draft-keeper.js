// Decides which draft an edit is saved in. A tab writes only over drafts that it made itself, and copies any other.
import { allDrafts, readDraft, writeDraft } from './drafts.js';
import { attempt } from './storage.js';

const HANDOVER = 'gl-elements.own-drafts';

/** The ids of the drafts that this tab made. */
const ownIds = new Set();

// The ids are in sessionStorage only between one page and the next, since a duplicated tab gets a copy of that storage.
function takeOver() {
  attempt(() => {
    for (const id of JSON.parse(sessionStorage.getItem(HANDOVER)) ?? []) ownIds.add(id);
    sessionStorage.removeItem(HANDOVER);
  });
}
takeOver();
addEventListener('pageshow', takeOver);
addEventListener('pagehide', () =>
  attempt(() => sessionStorage.setItem(HANDOVER, JSON.stringify([...ownIds]))),
);

/** "Lamp (2)" for "Lamp", or the first later number that is free. */
function nameOfCopy(name) {
  const taken = new Set(allDrafts().map((draft) => draft.name));
  const stem = name.replace(/ \(\d+\)$/, '');
  let number = 2;
  while (taken.has(`${stem} (${number})`)) number++;
  return `${stem} (${number})`;
}

/** Saves the text of one editor. */
export class DraftKeeper {
  /** The draft as this editor last opened or saved it. */
  draft;
  #wasChosen;

  /** `wasChosen` is false for a draft that is only shown as a start, which an edit never changes. */
  constructor(draft, wasChosen = true) {
    this.draft = draft;
    this.#wasChosen = wasChosen;
  }

  /** The draft as it is stored now. Another page may have renamed, changed or deleted it. */
  get stored() {
    return this.draft && readDraft(this.draft.id);
  }

  /** Whether the next edit goes into the open draft, and not into a new one. */
  get savesInPlace() {
    return this.#wasChosen && ownIds.has(this.draft?.id) && this.stored?.markup === this.draft.markup;
  }

  /** Returns false if the browser would not store the markup. An emptied editor leaves its draft as it was. */
  save(markup) {
    if (!markup.trim()) return true;
    const { stored } = this;
    const identity = this.savesInPlace
      ? stored
      : { id: Math.random().toString(36).slice(2), name: stored?.name && nameOfCopy(stored.name) };
    const draft = { ...identity, markup, savedAt: Date.now() };
    if (!writeDraft(draft)) return false;
    ownIds.add(draft.id);
    this.draft = draft;
    this.#wasChosen = true;
    return true;
  }
}
