import { autocompletion, closeBrackets, closeBracketsKeymap } from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { lintGutter } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { drawSelection, EditorView, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import { classHighlighter } from '@lezer/highlight';
import { completeFromManifest } from './completion.js';
import { markupSupport } from './language.js';

const theme = EditorView.theme(
  {
    '&': { height: '100%' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { font: 'inherit', overflow: 'auto' },
    '.cm-content': { paddingBlock: '1rem' },
    '.cm-cursor': { borderLeft: '2px solid white' },
    '&.cm-editor .cm-scroller .cm-selectionLayer .cm-selectionBackground': { background: '#372f78' },
    '.cm-gutters': { border: 0, color: 'var(--code-muted)', background: 'var(--code-paper)' },
    '.cm-lineNumbers .cm-gutterElement': { padding: '0 .5rem 0 0' },
    '.cm-tooltip, .cm-panels': { border: '1px solid #4a4478', borderRadius: '6px', background: '#221d45' },
    '.cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: 'inherit' },
    '.cm-tooltip-autocomplete ul li[aria-selected]': { background: '#5138d9' },
    '.cm-completionInfo': { fontFamily: 'system-ui, sans-serif', whiteSpace: 'normal' },
  },
  { dark: true },
);

const INFO_WIDTH = 300;
const INFO_MARGIN = 4;

/** Puts a completion's description beside the choices, or else below or above them. CodeMirror's would cover them. */
function positionInfo(view, list, option, info, space) {
  if (space.right - list.right >= INFO_WIDTH)
    return { style: `left: 100%; top: 0; max-width: ${INFO_WIDTH}px` };
  const cursor = view.coordsAtPos(view.state.selection.main.head) ?? list;
  const [top, bottom] = [Math.min(list.top, cursor.top), Math.max(list.bottom, cursor.bottom)];
  const side =
    space.bottom - bottom > Math.min(info.bottom - info.top, top - space.top)
      ? `top: ${bottom - list.top}px`
      : `bottom: ${list.bottom - top}px`;
  const width = Math.min(INFO_WIDTH, space.right - space.left - 2 * INFO_MARGIN);
  const left = Math.min(0, space.right - INFO_MARGIN - list.left - width);
  return { style: `${side}; left: ${left}px; max-width: ${width}px` };
}

/** Tab is left to move the focus. */
export function createEditor(parent, doc, onEdit) {
  return new EditorView({
    parent,
    doc,
    extensions: [
      theme,
      markupSupport,
      markupSupport.language.data.of({ autocomplete: completeFromManifest }),
      syntaxHighlighting(classHighlighter),
      [lintGutter(), lineNumbers(), highlightSpecialChars(), drawSelection(), bracketMatching()],
      [history(), indentOnInput(), closeBrackets(), autocompletion({ icons: false, positionInfo })],
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...searchKeymap, ...historyKeymap]),
      EditorView.contentAttributes.of({ 'aria-label': 'Markup', tabindex: '0' }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onEdit()),
    ],
  });
}
