import { offerCopyOfCode } from './copy.js';
import { LiveExample } from './live-example.js';
import { followPauseBox } from './pause.js';
import { offerSearch } from './search.js';

offerSearch(document.querySelector('.search'));
for (const snippet of document.querySelectorAll('.snippet')) offerCopyOfCode(snippet);

const examples = Array.from(
  document.querySelectorAll('.live'),
  (root, index) => new LiveExample(root, `example-${index}`),
);
if (examples.length > 0) followPauseBox((isPaused) => examples.forEach((example) => example.pause(isPaused)));
