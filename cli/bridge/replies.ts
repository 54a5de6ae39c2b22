import { createHash } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { CallToolResult, ImageContent } from '@modelcontextprotocol/sdk/types.js';
import { newId } from '../../lib/base/id.ts';
import { dig } from '../../lib/base/json.ts';
import { CONFIGURE_PAYLOADS } from '../../lib/features/bridge/catalog.ts';
import type { CallResult } from '../../lib/features/bridge/protocol.ts';
import { parseArguments } from '../../lib/tools/arguments.ts';

const PREVIEW_CHARS = 1000;

function toImage(dataUrl: string): ImageContent[] {
  const [start, mimeType] = /^data:(image\/[a-z]+);base64,/.exec(dataUrl) ?? [];
  return start && mimeType ? [{ type: 'image', mimeType, data: dataUrl.slice(start.length) }] : [];
}

/** Turns results into MCP replies. Large ones go to files that only this user can read, and that end with the command. */
export class Replies {
  #limit = 50_000;
  #folder?: string;

  configure(args: unknown): object {
    const settings = parseArguments(CONFIGURE_PAYLOADS, args);
    this.#limit = settings.inline_limit_bytes;
    return settings;
  }

  async toReply(
    { output = null, error, images = [], untrusted }: CallResult,
    warnings: string[],
  ): Promise<CallToolResult> {
    const head = {
      ok: !error,
      call_id: newId(),
      untrusted,
      storage_warnings: warnings.length ? warnings : undefined,
    };
    const whole = JSON.stringify({ ...head, output, error: error ?? null });
    const text =
      Buffer.byteLength(whole) > this.#limit
        ? JSON.stringify({ ...head, ...(await this.#spill(head.call_id, whole)) })
        : whole;
    return {
      content: [{ type: 'text', text }, ...images.flatMap(toImage)],
      isError: Boolean(error) || dig(output, 'ok') === false,
    };
  }

  close(): void {
    if (this.#folder) rmSync(this.#folder, { recursive: true, force: true });
  }

  async #spill(id: string, whole: string): Promise<object> {
    this.#folder ??= mkdtempSync(join(tmpdir(), 'sidelong-bridge-'));
    const path = join(this.#folder, `${id}.json`);
    await writeFile(path, whole, { mode: 0o600 });
    return {
      payload_spilled: true,
      payload_path: path,
      payload_bytes: Buffer.byteLength(whole),
      payload_hash: `sha256:${createHash('sha256').update(whole).digest('hex')}`,
      preview: whole.slice(0, PREVIEW_CHARS).toWellFormed(),
    };
  }
}
