/**
 * A worker must come from the page's own origin. When the widget is served from another, a one-line
 * worker made here loads the real one. The build makes wllama call this.
 */
export function workerUrl(file: string, type: WorkerType): string {
  if (new URL(file).origin === location.origin) return file;
  const line =
    type === 'module' ? `import ${JSON.stringify(file)};` : `importScripts(${JSON.stringify(file)});`;
  return URL.createObjectURL(new Blob([line], { type: 'text/javascript' }));
}
