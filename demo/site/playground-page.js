import { saveFile, standalonePage } from './download.js';
import { DraftKeeper } from './draft-keeper.js';
import { DraftList } from './draft-list.js';
import { allDrafts, readDraft, titleOf, writeDraft } from './drafts.js';
import { followPauseBox } from './pause.js';
import { Preview } from './preview.js';
import { fromFragment, toFragment } from './share-link.js';
import { Workbench } from './workbench.js';

const NEW_MARKUP = `<gl-canvas width="640" height="420" background="#2a2160">
  <gl-camera controls></gl-camera>
  <gl-mesh shape="sphere" color="gold"></gl-mesh>
</gl-canvas>
`;

const find = (selector) => document.querySelector(selector);
const [dialog, nameField, linkField] = ['dialog', '#name', '#link'].map(find);

/** The link in the address, else the draft that it names, else the latest draft, else the first example. */
async function opening() {
  const query = new URLSearchParams(location.search);
  let notice;
  try {
    if (location.hash) return { markup: await fromFragment(location.hash) };
  } catch (error) {
    notice = error.message;
  }
  if (query.has('new')) return { markup: NEW_MARKUP };
  const id = query.get('draft');
  const named = id && readDraft(id);
  if (id && !named) notice ??= 'That draft is not in this browser. Its author can send it with Share.';
  const draft = named || allDrafts()[0];
  return {
    keeper: new DraftKeeper(draft, Boolean(named)),
    markup: draft?.markup ?? find('.editor').textContent,
    notice: notice && `${notice} Below is ${draft ? 'your own draft' : 'an example'} instead.`,
  };
}

const title = () => titleOf({ name: keeper.stored?.name, markup: workbench.markup });

function draftState() {
  if (!workbench.isSaved) return 'Not saved';
  if (!keeper.draft) return 'Saved once you edit';
  if (!keeper.stored) return 'Deleted';
  return keeper.savesInPlace ? 'Saved' : 'Edits go to a copy';
}

function showDraft() {
  if (document.activeElement !== nameField) nameField.value = keeper.stored?.name ?? '';
  nameField.placeholder = titleOf({ markup: workbench.markup });
  find('#state').textContent = draftState();
}

/** A reload must find the draft that has just been saved. */
function followDraft() {
  const search = keeper.draft && `?draft=${keeper.draft.id}`;
  if (search && (location.hash || location.search !== search))
    history.replaceState(null, '', location.pathname + search);
  showDraft();
}

function rename() {
  if (!keeper.stored) keeper.save(workbench.markup);
  const { stored } = keeper;
  if (stored) writeDraft({ ...stored, name: nameField.value.trim() || undefined });
  // A draft that is only shown as a start stays so after a reload.
  if (keeper.savesInPlace) followDraft();
}

async function share() {
  try {
    linkField.value = new URL(location.pathname + (await toFragment(workbench.markup)), location.href);
  } catch (error) {
    return workbench.notify(error.message);
  }
  linkField.hidden = false;
  linkField.select();
  try {
    await navigator.clipboard.writeText(linkField.value);
    workbench.notify('The link is copied. It holds the markup as it is now.');
  } catch {
    workbench.notify('Copy this link. It holds the markup as it is now.');
  }
}

async function download() {
  const { markup } = workbench;
  const name = keeper.stored?.name ?? 'playground';
  try {
    saveFile(await standalonePage(markup, title()), `${name}.html`);
  } catch (error) {
    saveFile(markup, `${name}-markup.html`);
    workbench.notify(`The page could not be put together (${error.message}), so only your markup was saved.`);
  }
}

// Whatever opens gets a new page, and with it a draft and an undo history of its own.
addEventListener('popstate', () => location.reload());

const { markup, keeper = new DraftKeeper(), notice } = await opening();
const preview = new Preview(find('.preview'));
followPauseBox((isPaused) => preview.pause(isPaused));
const workbench = new Workbench(find('.playground'), { markup, keeper, preview });
const drafts = new DraftList(find('#drafts'), keeper, showDraft);
if (notice) workbench.notify(notice);
showDraft();

workbench.addEventListener('edit', () => {
  linkField.hidden = true;
  followDraft();
});
for (const type of ['storage', 'pageshow']) addEventListener(type, showDraft);
nameField.oninput = rename;
find('#open').onclick = () => {
  drafts.update();
  dialog.showModal();
};
// A click on the backdrop has the dialog as its target. After one on a link, Back must not find the dialog open.
dialog.addEventListener(
  'click',
  ({ target }) => (target === dialog || target.closest('a')) && dialog.close(),
);
find('#run').onclick = () => workbench.run();
find('#share').onclick = share;
find('#download').onclick = download;
