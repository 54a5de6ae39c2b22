import { ReportViewer } from '../../components/features/reports/ReportViewer.tsx';
import { serial } from '../../lib/base/async.ts';
import { attempt, type Outcome } from '../../lib/base/failure.ts';
import { inlineDocument, templateDocument } from '../../lib/features/reports/document.ts';
import { readParts } from '../../lib/features/reports/parts.ts';
import type { Report } from '../../lib/features/site-maps/map/overlay.ts';
import { Files } from '../../lib/features/workspace/files/files.ts';
import { PREFIX } from '../../lib/features/workspace/files/storage.ts';
import { chromeStore } from '../chrome/storage.ts';
import { type ReportMessage, shownKey, shownSchema } from '../features/reports/shown.ts';
import { guardAgainstCover } from '../views/cover-guard.ts';
import { render } from '../views/render.ts';

async function pageOf({ html = '', template, data, title }: Report): Promise<string> {
  if (!template) return inlineDocument(html);
  // A frame may be denied the workspace's lock. Reading without it is safe here, as any change reads again.
  const files = await Files.open(chromeStore(chrome.storage.local));
  return templateDocument(await readParts(files, template, data), title);
}

function watch(report: Report, onPage: (page: Outcome<string>) => void): () => void {
  const inTurn = serial();
  const load = (): Promise<void> => inTurn(async () => onPage(await attempt(() => pageOf(report))));
  const onChanged = (changes: object): void => {
    if (report.template && Object.keys(changes).some((key) => key.startsWith(PREFIX))) void load();
  };
  void load();
  chrome.storage.local.onChanged.addListener(onChanged);
  return () => chrome.storage.local.onChanged.removeListener(onChanged);
}

const params = new URLSearchParams(location.hash.slice(1));
const key = shownKey(params.get('tab') ?? '');
const shown = shownSchema.safeParse((await chrome.storage.session.get(key))[key]).data;

if (shown && shown.token === params.get('token')) {
  const { report, launcher: id } = shown;
  void render(
    <ReportViewer
      title={report.title}
      theme={params.get('theme') ?? 'system'}
      sandboxUrl={chrome.runtime.getURL('sandbox/index.html')}
      watchCover={guardAgainstCover}
      watch={(onPage) => watch(report, onPage)}
      onRemoveLauncher={
        id ? () => chrome.runtime.sendMessage<ReportMessage>({ type: 'report.forget', id }) : undefined
      }
    />,
  );
}
