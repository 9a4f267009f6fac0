// The declaration files that tsc cannot write. They name each value's type through its class, so they cannot drift.

const POINTER_EVENTS = {
  click: 'Click',
  dblclick: 'DoubleClick',
  contextmenu: 'ContextMenu',
  pointerdown: 'PointerDown',
  pointerup: 'PointerUp',
  pointermove: 'PointerMove',
  pointerover: 'PointerOver',
  pointerout: 'PointerOut',
  pointerenter: 'PointerEnter',
  pointerleave: 'PointerLeave',
};

const pascalCase = (name) => name.replace(/(?:^|-)(.)/g, (_, letter) => letter.toUpperCase());
const lines = (items, line, indent = '  ') => items.map(line).join('\n').replace(/^/gm, indent);
const doc = (text) => (text ? `/** ${text.replaceAll('*/', '*\\/')} */\n` : '');
const classOf = ({ tag }) => `HTMLElementTagNameMap['${tag}']`;

/** `addEventListener` on what can be picked, with the hit on its pointer events. */
function events(elements) {
  const listenerMethods = (className) =>
    lines(
      [
        ['add', 'AddEventListenerOptions'],
        ['remove', 'EventListenerOptions'],
      ],
      ([verb, options]) => `\
${verb}EventListener<Type extends keyof PickedEventMap>(type: Type, listener: (this: ${className}, event: PickedEventMap[Type]) => unknown, options?: boolean | ${options}): void;
${verb}EventListener(type: string, listener: EventListenerOrEventListenerObject, options?: boolean | ${options}): void;`,
      '    ',
    );
  const augment = ({ path, className }) =>
    `declare module '${path}' {\n  interface ${className} {\n${listenerMethods(className)}\n  }\n}`;
  return `import type { GlPointerEvent } from './entries/index.js';

export interface PickedEventMap extends HTMLElementEventMap {
${lines(Object.keys(POINTER_EVENTS), (name) => `${name}: GlPointerEvent;`)}
}

${elements
  .filter(({ isPicked }) => isPicked)
  .map(augment)
  .join('\n\n')}
`;
}

/** What a template may give each element. A name that is no property reaches the element as text. */
function props(elements) {
  const members = (element) => [
    ...element.properties.map(
      ({ name, description }) => `${doc(description)}${name}?: ${classOf(element)}['${name}'];`,
    ),
    ...element.attributes
      .filter(({ name, property }) => name !== property)
      .map(({ name, property, description, isOnOff }) => {
        // A framework may write false by removing the attribute, which does not switch such a one off.
        const text = `string | number | ${isOnOff ? '' : 'boolean | '}null`;
        return `${doc(description)}'${name}'?: Extract<${classOf(element)}['${property}'], ${text} | undefined>;`;
      }),
  ];
  return `import './entries/index.js';

export interface PropsByTag {
${lines(elements, (element) => `'${element.tag}': {\n${lines(members(element), String)}\n};`)}
}

/** A framework's attributes for any element, overridden by \`Own\`. Its \`color\` is a relic that would hide a mistake. */
export type Merge<Common, Own> = Omit<Common, keyof Own | 'color'> & Own;
`;
}

/** One framework's entry: all that the main entry exports, and the tags for its templates. */
function framework(elements, { imports, listener, pointerListener, tagType, augment }) {
  // They all bubble, so any element may listen for any of them.
  const eventNames = [...new Set(elements.flatMap(({ events }) => events.map(({ name }) => name)))];
  const tag = (element) =>
    `${doc(element.description)}'${element.tag}': Tag<'${element.tag}', ${element.isPicked ? `PointerListeners<${classOf(element)}>` : 'unknown'}>;`;
  return `${imports}
import type { GlPointerEvent } from './entries/index.js';
import type { Merge, PropsByTag } from './props.js';

export * from './entries/index.js';

interface Listeners {
${lines(eventNames, (name) => `'${listener(name)}'?: (event: GlobalEventHandlersEventMap['${name}']) => void;`)}
}

interface PointerListeners<Target> {
${lines(Object.entries(POINTER_EVENTS), ([name, reactName]) => pointerListener(name, reactName))}
}

type Tag<Name extends keyof PropsByTag, Pointer, Target = HTMLElementTagNameMap[Name], Own = PropsByTag[Name] & Listeners & Pointer> =
  ${tagType};

${augment(lines(elements, tag, '    '))}
`;
}

const withTarget = '(event: GlPointerEvent & { currentTarget: Target }) => void';

const FRAMEWORKS = {
  react: {
    imports: "import type { ClassAttributes, HTMLAttributes, MouseEvent, PointerEvent } from 'react';",
    listener: (name) => `on${name}`,
    pointerListener: (_, name) =>
      `on${name}?: (event: ${name.startsWith('Pointer') ? 'Pointer' : 'Mouse'}Event<Target> & { nativeEvent: GlPointerEvent }) => void;`,
    tagType: 'ClassAttributes<Target> & Merge<HTMLAttributes<Target>, Own>',
    augment: (tags) =>
      `declare module 'react' {\n  namespace JSX { interface IntrinsicElements {\n${tags}\n  } }\n}`,
  },
  vue: {
    imports: "import type { HTMLAttributes, PublicProps } from 'vue';",
    listener: (name) => `on${pascalCase(name)}`,
    pointerListener: (name) => `on${pascalCase(name)}?: ${withTarget};`,
    tagType: 'new () => Target & { $props: PublicProps & Merge<HTMLAttributes, Own> & { slot?: string } }',
    augment: (tags) => `declare module 'vue' {\n  interface GlobalComponents {\n${tags}\n  }\n}`,
  },
  svelte: {
    imports: "import type { HTMLAttributes } from 'svelte/elements';",
    listener: (name) => `on${name}`,
    pointerListener: (name) => `on${name}?: ${withTarget};`,
    tagType: 'Merge<HTMLAttributes<Target & EventTarget>, Own>',
    augment: (tags) =>
      `declare module 'svelte/elements' {\n  interface SvelteHTMLElements {\n${tags}\n  }\n}`,
  },
};

/** The text of each file, by its name in dist/types. */
export function declarationFiles(elements) {
  return {
    events: events(elements),
    props: props(elements),
    ...Object.fromEntries(Object.entries(FRAMEWORKS).map(([name, how]) => [name, framework(elements, how)])),
  };
}
