import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { toDataUrl } from '../../../lib/base/base64.ts';
import { toFailure } from '../../../lib/base/failure.ts';
import { offeredModels } from '../../../lib/models/on-device/offered.ts';
import { modelStrings } from '../../strings/models.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Button } from '../../ui/buttons.tsx';
import { Form, TextField } from '../../ui/fields.tsx';
import { useSession } from '../../view/session-context.ts';
import { ChoiceRow } from '../form/ChoiceRow.tsx';
import { formatSize } from './format-size.ts';

const PIECE_BYTES = 8 * 2 ** 20;

export function AddModelFile({
  stored,
  onAdded,
}: {
  stored: string[];
  onAdded(id: string): void;
}): ReactNode {
  const strings = useStrings(modelStrings);
  const session = useSession();
  const [address, setAddress] = useState('');
  const [copied, setCopied] = useState<number>();

  async function copy(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (!file) return;
    setCopied(0);
    try {
      let offset = 0;
      do {
        const dataUrl = await toDataUrl(file.slice(offset, offset + PIECE_BYTES));
        await session.request('device.add', { id: file.name, totalBytes: file.size, offset, dataUrl });
        offset += PIECE_BYTES;
        setCopied(offset / file.size);
      } while (offset < file.size);
      onAdded(file.name);
    } catch (error) {
      session.notify(toFailure(error));
    }
    setCopied(undefined);
    input.value = '';
  }

  async function download(): Promise<void> {
    if (await session.command('device.download', address)) setAddress('');
  }

  return (
    <details className="model-more">
      <summary>{strings.modelGetFile}</summary>
      <div className="stack tight">
        {offeredModels
          .filter(({ id }) => !stored.includes(id))
          .map(({ id, name, url, bytes }) => (
            <ChoiceRow
              key={id}
              name={name}
              icon={Download}
              onClick={() => session.command('device.download', url)}
            >
              {fill(strings.modelFromHost, { size: formatSize(bytes), host: new URL(url).host })}
            </ChoiceRow>
          ))}
        <Form onSubmit={download}>
          <TextField
            label={strings.modelFileAddress}
            type="url"
            required
            value={address}
            onChange={setAddress}
          />
          <Button label={strings.modelDownload} type="submit" />
        </Form>
        <label className="field">
          {strings.modelFile}
          <input
            type="file"
            accept=".gguf"
            disabled={copied !== undefined}
            onChange={({ target }) => copy(target)}
          />
        </label>
        {copied !== undefined && <progress aria-label={strings.modelCopying} value={copied} />}
      </div>
    </details>
  );
}
