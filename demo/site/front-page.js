import { followPauseBox, pauseCanvases } from './pause.js';
import { Preview } from './preview.js';

const root = document.querySelector('.workbench').parentElement;
const preview = new Preview(root.querySelector('.preview'));

followPauseBox((isPaused) => {
  pauseCanvases(isPaused);
  preview.pause(isPaused);
});

const { keptWorkbench } = await import('./kept-workbench.js');
keptWorkbench(root, 'front', { markup: root.querySelector('.editor').textContent, preview });
