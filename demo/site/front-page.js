import { offerCopyAsPage } from './copy.js';
import { followPauseBox, pauseCanvases } from './pause.js';
import { Preview } from './preview.js';

const root = document.querySelector('.workbench').parentElement;
const preview = new Preview(root.querySelector('.preview'));

followPauseBox((isPaused) => {
  pauseCanvases(isPaused);
  preview.pause(isPaused);
});

const markup = root.querySelector('.editor').textContent;
const loading = import('./kept-workbench.js').then(({ keptWorkbench }) =>
  keptWorkbench(root, 'front', { markup, preview }),
);
offerCopyAsPage(root, async () => (await loading).markup);
