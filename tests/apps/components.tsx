import * as Dialog from '@radix-ui/react-dialog';
import * as Popover from '@radix-ui/react-popover';
import * as Select from '@radix-ui/react-select';
import { useVirtualizer } from '@tanstack/react-virtual';
import { Command } from 'cmdk';
import { EditorView as CodeMirror, minimalSetup } from 'codemirror';
import { baseKeymap } from 'prosemirror-commands';
import { keymap } from 'prosemirror-keymap';
import { schema } from 'prosemirror-schema-basic';
import { EditorState } from 'prosemirror-state';
import { EditorView as ProseMirror } from 'prosemirror-view';
import { useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import Sortable from 'sortablejs';

// Real components, each of which reports its own state through `window.state()`.

function useReported(initial) {
  const [state, setState] = useState(initial);
  window.state = () => state;
  return [state, (change) => setState((before) => ({ ...before, ...change }))];
}

function Form() {
  const [state, set] = useReported({ name: 'A', age: '', port: 'oban', agreed: false, sent: 0 });
  const submit = (event) => {
    event.preventDefault();
    set({ sent: state.sent + 1 });
  };
  return (
    <form onSubmit={submit}>
      <input aria-label="Name" value={state.name} onChange={(e) => set({ name: e.target.value })} />
      <input
        aria-label="Age"
        type="number"
        value={state.age}
        onChange={(e) => set({ age: e.target.value })}
      />
      <select aria-label="Port" value={state.port} onChange={(e) => set({ port: e.target.value })}>
        <option value="oban">Oban</option>
        <option value="mull">Isle of Mull</option>
      </select>
      <label>
        <input
          hidden
          type="checkbox"
          checked={state.agreed}
          onChange={(e) => set({ agreed: e.target.checked })}
        />
        Agree
      </label>
      <button type="submit">Save</button>
    </form>
  );
}

function Radix() {
  const [state, set] = useReported({ fruit: 'apple', city: '', dialog: false });
  return (
    <>
      <Select.Root value={state.fruit} onValueChange={(fruit) => set({ fruit })}>
        <Select.Trigger aria-label="Fruit">
          <Select.Value />
        </Select.Trigger>
        <Select.Portal>
          <Select.Content position="popper">
            {['apple', 'pear'].map((fruit) => (
              <Select.Item key={fruit} value={fruit}>
                <Select.ItemText>{fruit}</Select.ItemText>
              </Select.Item>
            ))}
          </Select.Content>
        </Select.Portal>
      </Select.Root>
      <Popover.Root>
        <Popover.Trigger>City</Popover.Trigger>
        <Popover.Content>
          <Command label="Find a city">
            <Command.Input />
            <Command.List>
              {['Lima', 'Oslo'].map((city) => (
                <Command.Item key={city} onSelect={() => set({ city })}>
                  {city}
                </Command.Item>
              ))}
            </Command.List>
          </Command>
        </Popover.Content>
      </Popover.Root>
      <Dialog.Root open={state.dialog} onOpenChange={(dialog) => set({ dialog })}>
        <Dialog.Trigger>Open</Dialog.Trigger>
        <Dialog.Portal>
          <Dialog.Overlay style={{ position: 'fixed', inset: 0 }} />
          <Dialog.Content style={{ position: 'fixed', top: 99 }}>
            <Dialog.Title>Delete this trip?</Dialog.Title>
            <Dialog.Close>Yes</Dialog.Close>
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
    </>
  );
}

function Virtual() {
  const [, set] = useReported({ picked: -1 });
  const scroller = useRef(null);
  const list = useVirtualizer({
    count: 5000,
    estimateSize: () => 30,
    getScrollElement: () => scroller.current,
  });
  return (
    <div ref={scroller} style={{ height: 150, overflow: 'auto' }}>
      <ul style={{ height: list.getTotalSize(), position: 'relative', margin: 0 }}>
        {list.getVirtualItems().map(({ index, start }, slot) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: rows reuse their nodes, as in many lists
          <li key={slot} style={{ position: 'absolute', top: start }}>
            Row {index}{' '}
            <button type="button" onClick={() => set({ picked: index })}>
              Pick
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}

const react = (App) => (root) => flushSync(() => createRoot(root).render(<App />));

function sortable(root, forceFallback) {
  root.innerHTML = ['a', 'b', 'c']
    .map((id) => `<div data-id="${id}" style="height:50px">Card ${id}</div>`)
    .join('');
  const list = Sortable.create(root, { forceFallback });
  window.state = () => list.toArray().join('');
}

export const apps = {
  form: react(Form),
  radix: react(Radix),
  virtual: react(Virtual),
  nativeSortable: (root) => sortable(root, false),
  pointerSortable: (root) => sortable(root, true),
  proseMirror(root) {
    const view = new ProseMirror(root, {
      state: EditorState.create({ schema, plugins: [keymap(baseKeymap)] }),
    });
    view.dom.style.whiteSpace = 'pre-wrap';
    window.state = () => view.state.doc.textBetween(0, view.state.doc.content.size, '\n');
  },
  codeMirror(parent) {
    const view = new CodeMirror({ parent, doc: 'line\n'.repeat(3000), extensions: [minimalSetup] });
    window.state = () => view.state.doc.toString();
  },
};
