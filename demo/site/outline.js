import { parseMarkup } from './language.js';

/** The elements of an outline that lie within one of them. */
export const inside = (elements, { start, end }) => elements.filter(({ from }) => from > start && from < end);

/**
 * The elements of some markup, in order. Each has the range of its `name` as `from` and `to`, its `attributes` by name,
 * where its content starts and ends, and for each attribute its range and where its value starts. `node` is its node in
 * the syntax tree.
 */
export function outline(markup) {
  const text = ({ from, to }) => markup.slice(from, to);
  const attributeOf = (node) => {
    const value = node.getChild('AttributeValue') ?? node.getChild('UnquotedAttributeValue');
    return [
      text(node.firstChild).toLowerCase(),
      {
        from: node.from,
        to: node.to,
        start: value?.from,
        value: value && text(value).replace(/^["']|["']$/g, ''),
      },
    ];
  };
  const elements = [];
  parseMarkup(markup).iterate({
    enter({ name, node }) {
      const tagName = (name === 'OpenTag' || name === 'SelfClosingTag') && node.getChild('TagName');
      if (!tagName) return;
      elements.push({
        name: text(tagName).toLowerCase(),
        from: tagName.from,
        to: tagName.to,
        attributes: new Map(node.getChildren('Attribute').map(attributeOf)),
        start: node.to,
        end: node.parent.to,
        node: node.parent,
      });
    },
  });
  return elements;
}
