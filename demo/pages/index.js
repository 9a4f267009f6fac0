import { examples, lessons } from './content.js';
import { coursePage, lessonPage } from './course.js';
import { frontPage } from './front.js';
import { examplePage, galleryPage } from './gallery.js';
import { manualPages } from './manual.js';
import { playgroundPage } from './playground.js';

/** The HTML of each page, by file name. All lie in one folder, so `media/` means the same in each. */
export const pages = new Map([
  ['index.html', frontPage],
  ['playground.html', playgroundPage],
  ['lessons.html', coursePage],
  ...lessons.map((lesson) => [lesson.page, lessonPage(lesson)]),
  ['examples.html', galleryPage],
  ...examples.map((example) => [example.page, examplePage(example)]),
  ...manualPages,
]);
