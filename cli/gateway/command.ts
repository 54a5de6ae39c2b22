import { once } from 'node:events';
import { appendFile, stat } from 'node:fs/promises';
import { parseArgs } from 'node:util';
import { SidelongError, toFailure } from '../../lib/base/failure.ts';
import { type Command, EXIT, usageError } from '../common/command.ts';
import type { GatewayOptions } from './options.ts';
import { serveGateway } from './serve.ts';

const help = `Usage: sidelong gateway --origin <origin> --model <id> [options]

Serves an OpenAI-compatible endpoint for a site's widget. The provider's key
comes from the environment variable SIDELONG_KEY and never reaches a page.

Options:
  --origin <origin>           A site that may call; repeat for more
  --model <id>                A model that visitors may use; repeat for more
  --instructions <text>       The system prompt, which no request can replace
  --upstream <url>            The provider (default: https://api.openai.com/v1)
  --api <chat|responses>      Default: responses for OpenAI, chat for others
  --voice-model <id>          Mint Realtime client secrets for this model
  --feedback-log <file>       Add ratings and unanswered questions to this file
  --daily-budget <dollars>    Default: 10
  --visitor-budget <dollars>  Each visitor's share (default: a tenth)
  --price <input>,<output>    Dollars for a million tokens, if Sidelong lists none
  --rate <n>                  Requests a minute for each visitor (default: 30)
  --visitor-header <name>     The header in which your proxy names the visitor
  --proof-of-work <n>         Guesses that a pass takes (default: 1024; 0 for none)
  --max-body-bytes <n>        Default: 2000000
  --max-output-tokens <n>     Default: 4096
  --host <address>            Default: 127.0.0.1
  --port <n>                  Default: 8787`;

const text = { type: 'string' } as const;
const options = {
  origin: { ...text, multiple: true },
  model: { ...text, multiple: true },
  instructions: text,
  upstream: text,
  api: text,
  'feedback-log': text,
  'daily-budget': text,
  'visitor-budget': text,
  price: text,
  'proof-of-work': text,
  'voice-model': text,
  'max-body-bytes': text,
  'max-output-tokens': text,
  rate: text,
  'visitor-header': text,
  host: { ...text, default: '127.0.0.1' },
  port: text,
} as const;

function dollars(flag: string, value: string | undefined): number | undefined {
  if (value === undefined) return undefined;
  if (!/^\$?\d*\.?\d+$/.test(value.trim()))
    throw usageError(`--${flag} takes dollars, such as 2.50, not "${value}".`);
  return Number(value.replace('$', ''));
}

function price(value: string | undefined): { input: number; output: number } | undefined {
  if (value === undefined) return undefined;
  const [input, output, ...more] = value.split(',').map((each) => dollars('price', each));
  if (input === undefined || output === undefined || more.length)
    throw usageError(`--price takes the prices of input and output, such as 0.10,0.50, not "${value}".`);
  return { input, output };
}

/** Visitors write the log, and must not be able to fill the disk. */
const MAX_LOG_BYTES = 200_000_000;

/** It writes once at the start, so that a wrong path is known before any feedback is lost. */
async function logTo(file: string): Promise<GatewayOptions['feedback']> {
  const append = (line: string): Promise<void> => appendFile(file, line, { mode: 0o600 });
  await append('');
  return async (entry) => {
    // The file may have been rotated away.
    await append('');
    if ((await stat(file)).size > MAX_LOG_BYTES) throw new Error(`${file} is full. Move it away.`);
    await append(`${JSON.stringify(entry)}\n`);
  };
}

export const command: Command = {
  help,
  run: async (args, output) => {
    const { values } = parseArgs({ args, options });
    const { origin: origins, model: models, upstream, instructions, api, host } = values;
    const key = process.env.SIDELONG_KEY;
    if (!origins || !models) throw usageError('Name at least one --origin and one --model.');
    if (!key && !upstream)
      throw usageError('Set SIDELONG_KEY to your OpenAI key, or name another --upstream.');

    function whole(
      flag: 'max-body-bytes' | 'max-output-tokens' | 'proof-of-work' | 'rate' | 'port',
    ): number | undefined {
      const value = values[flag];
      if (value !== undefined && !/^\d+$/.test(value))
        throw usageError(`--${flag} takes a whole number, not "${value}".`);
      return value === undefined ? undefined : Number(value);
    }

    if (api !== undefined && api !== 'chat' && api !== 'responses')
      throw usageError(`--api takes chat or responses, not "${api}".`);

    const port = whole('port') ?? 8787;
    const server = await serveGateway(
      {
        key,
        upstream,
        origins,
        models,
        instructions,
        api,
        voiceModel: values['voice-model'],
        maxBodyBytes: whole('max-body-bytes'),
        maxOutputTokens: whole('max-output-tokens'),
        proofOfWork: whole('proof-of-work'),
        rateLimit: { requests: whole('rate') },
        budget: {
          daily: dollars('daily-budget', values['daily-budget']),
          perVisitor: dollars('visitor-budget', values['visitor-budget']),
          price: price(values.price),
        },
        feedback: values['feedback-log'] ? await logTo(values['feedback-log']) : undefined,
        log: (line) => output.error(`${new Date().toISOString()} ${line}`),
      },
      { host, port, visitorHeader: values['visitor-header'] },
    ).catch((error: unknown) => {
      const { code, message } = toFailure(error);
      if (code === 'invalid_input') throw usageError(message);
      const busy = message.includes('EADDRINUSE');
      throw busy
        ? new SidelongError('port_busy', `Another program uses port ${port}. Stop it, or pass --port.`)
        : error;
    });

    const address = server.address();
    const bound = typeof address === 'object' ? address?.port : port;
    output.log(`The gateway is at http://${host.includes(':') ? `[${host}]` : host}:${bound}/v1`);
    await once(server, 'close');
    return EXIT.ok;
  },
};
