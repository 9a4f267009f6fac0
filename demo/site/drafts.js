// The drafts in this browser, in the format that docs/playground.md states. Stored drafts must go on opening.
import { attempt } from './storage.js';

const PREFIX = 'gl-elements.draft.v1.';

export function readDraft(id) {
  const draft = attempt(() => JSON.parse(localStorage.getItem(PREFIX + id)));
  return typeof draft?.markup === 'string' ? { ...draft, id } : undefined;
}

/** The latest comes first. */
export function allDrafts() {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const drafts = keys.flatMap((key) => (key.startsWith(PREFIX) && readDraft(key.slice(PREFIX.length))) || []);
  return drafts.sort((a, b) => b.savedAt - a.savedAt);
}

/** Returns whether the browser stored the draft. */
export function writeDraft({ id, ...draft }) {
  return Boolean(attempt(() => (localStorage.setItem(PREFIX + id, JSON.stringify(draft)), true)));
}

export const removeDraft = (id) => attempt(() => localStorage.removeItem(PREFIX + id));

/** A draft with no name goes by the label of its canvas. */
export const titleOf = ({ name, markup }) =>
  name || /aria-label="([^"]{1,60})/.exec(markup)?.[1] || 'Untitled';
