/** An answer as it is drawn, without Markdown's marks, code blocks, buttons or folded asides. */
export function spokenText(answer: Element): string {
  const blocks = answer.querySelectorAll(':scope > :not(details) :is(p, h1, h2, h3, h4, h5, h6, th, td)');
  return [...blocks].map(words).join('\n');
}

function words(node: Node): string {
  if (node.nodeName === 'BR') return '\n';
  if (node.nodeName === 'BUTTON') return '';
  return node.nodeValue ?? [...node.childNodes].map(words).join('');
}
