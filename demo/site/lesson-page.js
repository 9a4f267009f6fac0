// A slider writes its value into the listings, and each picture then follows its listing.
import { offerCopyAsPage } from './copy.js';
import { toFragment } from './share-link.js';

/** Gives `live` the attributes and text of `wanted`, a tree of the same shape. */
function copyValues(live, wanted) {
  for (const { name, value } of wanted.attributes ?? [])
    if (live.getAttribute(name) !== value) live.setAttribute(name, value);
  if (live.nodeValue !== wanted.nodeValue) live.nodeValue = wanted.nodeValue;
  wanted.childNodes.forEach((child, index) => copyValues(live.childNodes[index], child));
}

async function follow(figure) {
  const markup = figure.querySelector('pre').textContent;
  const { content } = Object.assign(document.createElement('template'), { innerHTML: markup });
  copyValues(figure.querySelector('.stage'), content);
  const fragment = await toFragment(markup);
  if (markup === figure.querySelector('pre').textContent) figure.querySelector('.bar a').hash = fragment;
}

function apply(controls) {
  for (const control of controls) {
    const text = control.value.replace(/^(-?)0\./, '$1.');
    for (const place of document.querySelectorAll(`[data-control="${control.id}"]`)) place.textContent = text;
  }
  document.querySelectorAll('.example').forEach(follow);
}

for (const source of document.querySelectorAll('.source')) offerCopyAsPage(source);

const form = document.querySelector('.sliders');
form.oninput = ({ target }) => apply([target]);
// The controls take their first values after the event.
form.onreset = () => setTimeout(() => apply(form.querySelectorAll('input, select')));
