import { Download } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { Outcome } from '../../../lib/base/failure.ts';
import { dig, textOf } from '../../../lib/base/json.ts';
import { httpUrl } from '../../../lib/base/url.ts';
import { standalone } from '../../../lib/features/reports/document.ts';
import { useStrings } from '../../strings/use-strings.ts';
import { Button, Chip } from '../../ui/buttons.tsx';
import { Callout } from '../../ui/Callout.tsx';
import { download } from '../../ui/download.ts';
import { useStyles } from '../../ui/styles.ts';
import themeCss from '../../ui/theme.css?inline';
import surfaceCss from '../../view/Surface.css?inline';
import css from './ReportViewer.css?inline';
import { reportStrings } from './strings.ts';

interface SandboxProps {
  title: string;
  url: string;
  html: string;
}

/** A script can forge a click on a link to carry data out, so the user sees the address and decides. */
function Sandbox({ title, url, html }: SandboxProps): ReactNode {
  const strings = useStrings(reportStrings);
  const frame = useRef<HTMLIFrameElement>(null);
  const written = useRef(false);
  const [link, setLink] = useState<string>();
  useEffect(() => {
    const onMessage = ({ source, data }: MessageEvent): void => {
      const asked = httpUrl(textOf(dig(data, 'link')) ?? '')?.href;
      // An address on show is never swapped under the user's click.
      if (source === frame.current?.contentWindow) setLink((shown) => shown ?? asked);
    };
    addEventListener('message', onMessage);
    return () => removeEventListener('message', onMessage);
  }, []);
  return (
    <>
      <iframe
        ref={frame}
        className="report-frame"
        title={title}
        src={url}
        sandbox="allow-scripts"
        onLoad={({ currentTarget }) => {
          // Writing the report makes the frame load again.
          if (!written.current) currentTarget.contentWindow?.postMessage(html, '*');
          written.current = true;
        }}
      />
      {link && (
        <Callout className="report-link" role="status">
          <strong>{strings.reportOpenLink}</strong>
          <p>{link}</p>
          <div className="actions">
            <a
              className="button primary"
              href={link}
              target="_blank"
              rel="noreferrer"
              onClick={() => setLink(undefined)}
            >
              {strings.reportOpen}
            </a>
            <Button label={strings.reportCancel} onClick={() => setLink(undefined)} />
          </div>
        </Callout>
      )}
    </>
  );
}

interface ReportViewerProps {
  title: string;
  theme: string;
  sandboxUrl: string;
  /** Gives the report's HTML, and again whenever it may have changed. Returns the way to stop. */
  watch(onPage: (page: Outcome<string>) => void): () => void;
  /** Turns the controls off while the page around covers them, and tells when. */
  watchCover(onCover: (covered: boolean) => void): void;
  onRemoveLauncher?(): void;
}

export function ReportViewer({
  title,
  theme,
  sandboxUrl,
  watch,
  watchCover,
  onRemoveLauncher,
}: ReportViewerProps): ReactNode {
  useStyles(themeCss);
  useStyles(surfaceCss);
  useStyles(css);
  const strings = useStrings(reportStrings);
  const [page, setPage] = useState<Outcome<string>>();
  useEffect(() => watch(setPage), [watch]);
  const [covered, setCovered] = useState(false);
  useEffect(() => watchCover(setCovered), [watchCover]);

  async function save(html: string): Promise<void> {
    const file = standalone(html, await (await fetch(sandboxUrl)).text(), strings.reportOpenLink);
    // The byte order mark gives the saved file its encoding, wherever its own declaration has ended up.
    download(new Blob([`\ufeff${file}`], { type: 'text/html' }), `${title}.html`);
  }

  return (
    <div className="sidelong surface" data-theme={theme}>
      {page?.ok && <Sandbox key={page.value} title={title} url={sandboxUrl} html={page.value} />}
      {page?.ok === false && (
        <p className="callout danger report-failure" role="alert">
          {page.failure.message}
        </p>
      )}
      <div className="actions report-bar">
        {covered ? (
          <span role="alert">{strings.reportCovered}</span>
        ) : (
          <span className="muted">{strings.reportNote}</span>
        )}
        {onRemoveLauncher && <Chip label={strings.reportRemoveLauncher} onClick={onRemoveLauncher} />}
        {page?.ok && <Chip icon={Download} label={strings.reportDownload} onClick={() => save(page.value)} />}
      </div>
    </div>
  );
}
