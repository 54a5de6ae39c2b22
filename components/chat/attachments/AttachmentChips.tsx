import { FileText } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { fromBase64 } from '../../../lib/base/base64.ts';
import type { Attachment } from '../../../lib/chat/transcript.ts';
import { DraftChip } from '../../ui/DraftChip.tsx';

const THUMBNAIL_PIXELS = 48;

interface AttachmentChipsProps {
  attachments: Attachment[];
  onRemove?: (index: number) => void;
}

export function AttachmentChips({ attachments, onRemove }: AttachmentChipsProps): ReactNode {
  return (
    <div className="actions">
      {attachments.map((file, index) => (
        <DraftChip
          // biome-ignore lint/suspicious/noArrayIndexKey: pasted files all have one name
          key={index}
          icon={file.type === 'image' ? <Thumbnail dataUrl={file.dataUrl} /> : <FileText />}
          label={file.name}
          onRemove={onRemove && (() => onRemove(index))}
        />
      ))}
    </div>
  );
}

/** A canvas, because a host page's CSP may forbid `data:` images. */
function Thumbnail({ dataUrl }: { dataUrl: string }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    // A damaged image from an imported history leaves the square empty.
    if (canvas.current) draw(dataUrl, canvas.current).catch(() => {});
  }, [dataUrl]);
  return <canvas key={dataUrl} ref={canvas} width={THUMBNAIL_PIXELS} height={THUMBNAIL_PIXELS} />;
}

async function draw(dataUrl: string, canvas: HTMLCanvasElement): Promise<void> {
  const image = await createImageBitmap(new Blob([fromBase64(dataUrl)]));
  const side = Math.min(image.width, image.height);
  const [left, top] = [(image.width - side) / 2, (image.height - side) / 2];
  canvas.getContext('2d')?.drawImage(image, left, top, side, side, 0, 0, canvas.width, canvas.height);
  image.close();
}
