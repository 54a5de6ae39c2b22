/** The page's main content as plain text. */
export async function readPage(): Promise<{ title: string; url: string; text: string }> {
  const { readDocument, toPlainText } = await import('../lib/features/reading/reader/document.ts');
  const content = await readDocument({ scope: 'main' });
  return { title: content.title, url: content.url, text: toPlainText(content) };
}
