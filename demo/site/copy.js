// The Copy button of a listing, in the markup of pages/listing.js.
import { create } from './create.js';
import { withAllMedia } from './media.js';
import { pageHead } from './page-head.js';

const LIBRARY = 'dist/gl-elements.min.js';
const GET_STARTED = 'manual-get-started.html';

/** The start of an example that is a whole page already. */
const OWN_HEAD =
  /^(\s*(<!doctype html>|<meta [^>]*>|<script src="dist\/gl-elements\.min\.js"><\/script>))+\s*/i;

/** A page that runs wherever it is saved. The site's media go inside it, since a local page may not read local files. */
async function pageFor(markup) {
  const body = await withAllMedia(markup.replace(OWN_HEAD, ''));
  return `${pageHead('gl-elements')}
<!-- This loads gl-elements from the site that you copied it from. Before you publish the page, put
     the dist folder beside it and write src="${LIBRARY}". The folder is at
     ${new URL(GET_STARTED, location.href)} -->
<script src="${new URL(LIBRARY, location.href)}"></script>
<style>body { font-family: system-ui, sans-serif; } gl-canvas { max-width: 100%; }</style>

${body}
`;
}

/** `text` may be a promise: Safari lets a page write to the clipboard only during the click itself. */
function writeClipboard(text) {
  const blob = Promise.resolve(text).then((text) => new Blob([text], { type: 'text/plain' }));
  return navigator.clipboard.write([new ClipboardItem({ 'text/plain': blob })]);
}

function onCopy(source, textOf, whenCopied) {
  const status = source.querySelector('.copied');
  source.querySelector('.copy').onclick = async () => {
    status.replaceChildren();
    try {
      await writeClipboard(textOf());
      status.append(...whenCopied);
    } catch (error) {
      status.append(`Nothing was copied. Select the text, and copy it by hand. (${error.message})`);
    }
  };
}

const listingIn = (source) => source.querySelector('pre').textContent;

export const offerCopyOfCode = (source) => onCopy(source, () => listingIn(source), ['Copied.']);

/** `markupOf` gives the present markup, or a promise of it, where that may differ from the listing. */
export const offerCopyAsPage = (source, markupOf = () => listingIn(source)) =>
  onCopy(source, async () => pageFor(await markupOf()), [
    'Copied. Save it as an .html file, and open that. It loads the library from this site until you ',
    create('a', { href: `${GET_STARTED}#get-the-library` }, 'host your own copy'),
    '.',
  ]);
