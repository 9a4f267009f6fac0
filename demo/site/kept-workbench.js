// For an editor that is one part of a page. The history entry holds its draft's id, so that a reload and Back find
// the edits, while a link to the page finds the example.
import { DraftKeeper } from './draft-keeper.js';
import { readDraft } from './drafts.js';
import { Workbench } from './workbench.js';

/** `key` tells the editors of one page apart. `markup` is the example, which is shown if there are no edits. */
export function keptWorkbench(root, key, { markup, preview }) {
  const keeper = new DraftKeeper(readDraft(history.state?.[key]));
  const workbench = new Workbench(root, { markup: keeper.draft?.markup ?? markup, keeper, preview });
  function remember() {
    const id = keeper.draft?.id;
    if (!id) return;
    if (history.state?.[key] !== id) history.replaceState({ ...history.state, [key]: id }, '');
    const link = root.querySelector('.bar a[href^="playground.html"]');
    if (link) link.href = `playground.html?draft=${id}`;
  }
  remember();
  workbench.addEventListener('edit', remember);
  addEventListener('hashchange', remember);
  return workbench;
}
