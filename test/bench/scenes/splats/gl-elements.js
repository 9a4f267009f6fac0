import { ourViewer } from './our-viewer.js';
import { enter } from './views.js';

enter(ourViewer);
