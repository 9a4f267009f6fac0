// Questions that a page can ask of its scene. Like `getBoundingClientRect`, they answer at once.

import type { Extension } from '../../kernel/registry.js';
import { getBounds, getWorldMatrix } from './bounds.js';
import { getView, ViewEvents } from './camera-view.js';
import { project, ray } from './sight-lines.js';

export default {
  methods: { getBounds, getWorldMatrix, getView, project, ray },
  controllers: { 'gl-view': ViewEvents },
} satisfies Extension;
