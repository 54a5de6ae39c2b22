import { Download, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { MEANING_TOPIC, OFFERED } from '../../../lib/features/meaning/offered.ts';
import { formatSize } from '../../models/browser/format-size.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Button, IconButton, LinkButton } from '../../ui/buttons.tsx';
import { Section } from '../../ui/Section.tsx';
import { useSession } from '../../view/session-context.ts';
import { useHostQuery } from '../../view/use-host-query.ts';
import { meaningStrings } from './strings.ts';
import { TransferProgress } from './TransferProgress.tsx';

function pickFolder(onPicked: (files: File[]) => void): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', webkitdirectory: true });
  input.onchange = () => onPicked([...(input.files ?? [])]);
  input.click();
}

export function MeaningSettings(): ReactNode {
  const strings = useStrings(meaningStrings);
  const session = useSession();
  const { data } = useHostQuery(MEANING_TOPIC, 'meaning.state');
  if (!data) return null;
  const { stored, transfer } = data;

  async function installFrom(files: File[]): Promise<void> {
    const vocabulary = files.find(({ name }) => name === 'tokenizer.json');
    // A model's folder often has it in several precisions.
    const [weights] = files.filter(({ name }) => /\.onnx$/i.test(name)).sort((a, b) => a.size - b.size);
    if (!vocabulary || !weights)
      return session.notify({ code: 'model_file', message: strings.meaningNoModel });
    const urls = { weights: URL.createObjectURL(weights), vocabulary: URL.createObjectURL(vocabulary) };
    const [name = ''] = weights.webkitRelativePath.split('/');
    await session.command('meaning.install', { ...urls, name, bytes: weights.size + vocabulary.size });
    Object.values(urls).forEach(URL.revokeObjectURL);
  }

  return (
    <Section title={strings.meaningTitle}>
      {transfer && <TransferProgress {...transfer} />}
      {stored && !transfer && (
        <div className="row spread">
          <div>
            {stored.name}
            <div className="muted">
              {fill(stored.multilingual ? strings.meaningMultilingual : strings.meaningEnglish, {
                size: formatSize(stored.bytes),
              })}
            </div>
          </div>
          <IconButton
            icon={Trash2}
            label={fill(strings.meaningDelete, { name: stored.name })}
            onClick={() => session.command('meaning.remove')}
          />
        </div>
      )}
      {!stored && !transfer && (
        <>
          <p className="muted">{strings.meaningHint}</p>
          <div className="row wrap">
            <Button
              icon={Download}
              label={fill(strings.meaningDownload, { size: formatSize(OFFERED.bytes) })}
              onClick={() => session.command('meaning.install', undefined)}
            />
            <LinkButton label={strings.meaningFolder} onClick={() => pickFolder(installFrom)} />
          </div>
        </>
      )}
    </Section>
  );
}
