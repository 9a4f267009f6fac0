import { fire } from './element-diagnostics.js';

/** Fires an event once the frame at hand is done, when its listeners may change the page. */
export const fireSoon = (element: Element, type: string): void => void setTimeout(() => fire(element, type));
