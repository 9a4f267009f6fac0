import { playCanvasViewer } from './playcanvas-viewer.js';
import { enter } from './views.js';

enter(playCanvasViewer);
