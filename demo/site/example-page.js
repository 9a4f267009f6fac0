import { offerCopyAsPage } from './copy.js';
import { followPauseBox, pauseCanvases } from './pause.js';

followPauseBox(pauseCanvases);
offerCopyAsPage(document.querySelector('.source'));
