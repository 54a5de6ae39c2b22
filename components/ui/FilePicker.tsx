import type { ComponentProps, ReactNode } from 'react';

/** Unseen. A button opens it with `ref.current.click()`. */
export function FilePicker({
  onPick,
  ...input
}: ComponentProps<'input'> & { onPick(files: [File, ...File[]]): unknown }): ReactNode {
  function pick(picker: HTMLInputElement): void {
    const [first, ...others] = picker.files ?? [];
    // Otherwise choosing the same file again would not count as a change.
    picker.value = '';
    if (first) onPick([first, ...others]);
  }
  return <input type="file" hidden {...input} onChange={({ target }) => pick(target)} />;
}
