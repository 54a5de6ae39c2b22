export interface PageText {
  title: string;
  url: string;
  text: string;
  /** Present if a limit ended the reading. */
  truncated?: true;
  /** Present if anything was left out or could not be read. */
  gaps?: { code: string; message: string }[];
}

/** The page's main content as plain text. */
export async function readPage(): Promise<PageText> {
  const { readDocument, toPlainText } = await import('../lib/features/reading/this-page/document.ts');
  const content = await readDocument({ scope: 'main' });
  const { title, url, gaps } = content;
  const truncated = gaps.some(({ code }) => code === 'too_large');
  return {
    title,
    url,
    text: toPlainText(content),
    ...(truncated && { truncated }),
    ...(gaps.length > 0 && { gaps }),
  };
}
