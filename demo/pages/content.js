import { readFileSync } from 'node:fs';
import { course } from '../lessons/course.js';
import { toFragment } from '../site/share-link.js';

/** `path` is from demo/. */
export const read = (path) =>
  readFileSync(new URL(`../${path}`, import.meta.url), 'utf8').replaceAll('\r\n', '\n');

/** A markup file, and the fragment that opens it in the playground. */
async function source(file) {
  const markup = read(file).trimEnd();
  return { file, markup, fragment: await toFragment(markup) };
}

export const examples = await Promise.all(
  JSON.parse(read('examples/list.json')).map(async (example) => ({
    ...example,
    ...(await source(`examples/${example.name}.html`)),
    page: `example-${example.name}.html`,
  })),
);

export const exampleNamed = (wanted) => examples.find(({ name }) => name === wanted);

export const lessons = await Promise.all(
  course.map(async (lesson, index) => ({
    ...lesson,
    title: `${index + 1}. ${lesson.title}`,
    short: await source(`lessons/${lesson.name}.short.html`),
    long: await source(`lessons/${lesson.name}.long.html`),
    page: `lesson-${lesson.name}.html`,
  })),
);
