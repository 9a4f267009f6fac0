// The manual's search box, in the markup of pages/manual.js. The index is fetched when the box is first used.
import { create } from './create.js';

const MOST_RESULTS = 8;
const EXCERPT = { before: 30, length: 130 };

async function loadIndex() {
  const [{ default: MiniSearch }, response] = await Promise.all([import('minisearch'), fetch('search.json')]);
  const index = new MiniSearch({
    idField: 'url',
    fields: ['title', 'text'],
    storeFields: ['title', 'text'],
    searchOptions: { boost: { title: 4 }, prefix: true, fuzzy: 0.15 },
  });
  index.addAll(await response.json());
  return index;
}

/** Sections with every word of the query, or failing that with any. */
function find(index, query) {
  const withAll = index.search(query, { combineWith: 'AND' });
  return withAll.length > 0 ? withAll : index.search(query);
}

/** The text around the query, or else around the longest word that matched. */
function excerpt({ text, terms }, query) {
  const wanted = [query.toLowerCase(), ...terms.toSorted((a, b) => b.length - a.length)];
  const place = wanted.map((words) => text.toLowerCase().indexOf(words)).find((at) => at >= 0) ?? 0;
  const start = place > EXCERPT.before ? text.lastIndexOf(' ', place - EXCERPT.before) + 1 : 0;
  return `${start ? '…' : ''}${text.slice(start, start + EXCERPT.length)}…`;
}

const item = (result, query) =>
  create('li', {}, create('a', { href: result.id }, result.title), create('p', {}, excerpt(result, query)));

function summary(count, query) {
  if (count === 0) return `Nothing was found for “${query}”.`;
  return count > MOST_RESULTS ? `The best ${MOST_RESULTS} of ${count} sections` : `Sections found: ${count}`;
}

export function offerSearch(form) {
  const [field, status, list] = form.children;
  let loading;

  async function search() {
    const index = await (loading ??= loadIndex()).catch(() => (loading = undefined));
    const query = field.value.trim();
    const results = index && query ? find(index, query) : [];
    list.replaceChildren(...results.slice(0, MOST_RESULTS).map((result) => item(result, query)));
    if (!index) status.textContent = 'The search did not load. Check your connection.';
    else status.textContent = query && summary(results.length, query);
  }

  field.onfocus = field.oninput = search;
  form.onsubmit = async (event) => {
    event.preventDefault();
    await search();
    list.querySelector('a')?.click();
  };
}
