import { setDiagnostics } from '@codemirror/lint';
import { create } from './create.js';
import { explainMedia } from './media.js';
import { placeOf } from './problem-place.js';

const MOST_PROBLEMS = 50;
const LONGEST_MESSAGE = 2000;

/** What the frame sent, as the types that we expect. */
const checked = ({ message, index, line, pageLine, isWarning }) => ({
  message: explainMedia(String(message)).slice(0, LONGEST_MESSAGE),
  severity: isWarning ? 'warning' : 'error',
  index: parseInt(index),
  line: parseInt(line),
  pageLine: parseInt(pageLine),
});

/** Marks each problem in the editor, and lists it with a button that goes there. */
export class ProblemList {
  #list;
  #editor;
  #diagnostics = [];

  constructor(list, editor) {
    this.#list = list;
    this.#editor = editor;
  }

  clear() {
    this.#list.replaceChildren();
    this.#mark([]);
  }

  add(report, elements) {
    const problem = checked(report);
    const { severity } = problem;
    const { doc } = this.#editor.state;
    const { from, to, message = problem.message } = placeOf(problem, doc, elements);
    const isKnown = this.#diagnostics.some((known) => known.from === from && known.message === message);
    if (isKnown || this.#diagnostics.length >= MOST_PROBLEMS) return;
    this.#mark([...this.#diagnostics, { from, to, message, severity }]);
    const place = create('b', {}, to ? `Line ${doc.lineAt(from).number}` : 'Preview');
    const button = create(
      'button',
      { className: severity, onclick: () => this.#goTo(from) },
      place,
      ' ',
      message,
    );
    this.#list.insertBefore(button, this.#list.querySelector('.hint'));
  }

  /** Lists a hint, with a button that makes its changes. */
  suggest({ message, label, changes }) {
    const { doc } = this.#editor.state;
    const onclick = () => {
      if (this.#editor.state.doc === doc) this.#editor.dispatch({ changes });
      this.#editor.focus();
    };
    this.#list.append(create('p', { className: 'hint' }, message, create('button', { onclick }, label)));
  }

  /** One with no place is only listed: WebKit gives none for a script's error in a sandboxed frame. */
  #mark(diagnostics) {
    this.#diagnostics = diagnostics;
    this.#editor.dispatch(
      setDiagnostics(
        this.#editor.state,
        diagnostics.filter(({ to }) => to),
      ),
    );
  }

  #goTo(position) {
    const anchor = Math.min(position, this.#editor.state.doc.length);
    this.#editor.dispatch({ selection: { anchor }, scrollIntoView: true });
    this.#editor.focus();
  }
}
