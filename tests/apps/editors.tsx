import { createEmptyHistoryState, registerHistory } from '@lexical/history';
import { $generateNodesFromDOM } from '@lexical/html';
import { registerRichText } from '@lexical/rich-text';
import { EditorView as CodeMirror, minimalSetup } from 'codemirror';
import { $getRoot, CLEAR_HISTORY_COMMAND, createEditor } from 'lexical';
import { baseKeymap } from 'prosemirror-commands';
import { history, undo } from 'prosemirror-history';
import { keymap } from 'prosemirror-keymap';
import { DOMParser as Parser } from 'prosemirror-model';
import { schema } from 'prosemirror-schema-basic';
import { EditorState } from 'prosemirror-state';
import { EditorView as ProseMirror } from 'prosemirror-view';
import Quill from 'quill';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';

// Real editors. Each starts with the same text, and reports its own state through `window.state()`.

const TEXT = 'Teh ferry is late.\nSee teh list.';
const HTML = '<p>Teh ferry is <strong>late</strong>.</p><p>See teh list.</p>';
const parsed = () => new DOMParser().parseFromString(HTML, 'text/html');

function Controlled() {
  const [text, setText] = useState(TEXT);
  window.state = () => text;
  return <textarea value={text} onChange={({ target }) => setText(target.value)} />;
}

function Basket() {
  const [items, setItems] = useState(['green apples']);
  return (
    <main>
      <p>
        You have {items.length} things in <b>your basket</b>
      </p>
      {items.length < 2 && 'Add one more'}
      <ul>
        {items.map((item) => (
          <li key={item}>{item}</li>
        ))}
      </ul>
      <button type="button" onClick={() => setItems([...items, 'ripe pears'])}>
        Add pears
      </button>
    </main>
  );
}

export const apps = {
  basket: (root) => createRoot(root).render(<Basket />),
  React: (root) => createRoot(root).render(<Controlled />),
  contenteditable(root) {
    Object.assign(root, { contentEditable: true, innerHTML: HTML });
    window.state = () =>
      Array.from(root.children, (line) => line.textContent.replaceAll('\u00a0', ' ')).join('\n');
  },
  ProseMirror(root) {
    const plugins = [history(), keymap({ ...baseKeymap, 'Mod-z': undo })];
    const doc = Parser.fromSchema(schema).parse(parsed().body);
    const view = new ProseMirror(root, { state: EditorState.create({ doc, plugins }) });
    window.state = () => view.state.doc.textBetween(0, view.state.doc.content.size, '\n');
  },
  Lexical(root) {
    const editor = createEditor();
    root.contentEditable = true;
    editor.setRootElement(root);
    registerRichText(editor);
    registerHistory(editor, createEmptyHistoryState(), 300);
    editor.dispatchCommand(CLEAR_HISTORY_COMMAND);
    editor.update(() => $getRoot().append(...$generateNodesFromDOM(editor, parsed())));
    window.state = () => editor.read(() => $getRoot().getTextContent().replaceAll('\n\n', '\n'));
  },
  Quill(root) {
    root.innerHTML = HTML;
    const quill = new Quill(root);
    window.state = () => quill.getText().slice(0, -1);
  },
  CodeMirror(parent) {
    const view = new CodeMirror({ parent, doc: TEXT + '\nline'.repeat(2000), extensions: [minimalSetup] });
    window.state = () => view.state.doc.toString().replace('\nline'.repeat(2000), '');
  },
};
