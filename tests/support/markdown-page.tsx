import { createRoot } from 'react-dom/client';
import { Markdown } from '../../components/markdown/Markdown.tsx';
import { adoptStyles, StyleRoot } from '../../components/ui/styles.ts';
import theme from '../../components/ui/theme.css?inline';

const shadow = document.body.appendChild(document.createElement('div')).attachShadow({ mode: 'open' });
adoptStyles(shadow, theme);
const root = createRoot(shadow);

export function show(text: string, streaming = false) {
  root.render(
    <StyleRoot value={shadow}>
      <main className="sidelong">
        <Markdown text={text} streaming={streaming} linkBase={location.href} />
      </main>
    </StyleRoot>,
  );
}
