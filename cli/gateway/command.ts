import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { SidelongError, toFailure } from '../../lib/base/failure.ts';
import { type Command, EXIT, usageError } from '../common/command.ts';
import { serveGateway } from './serve.ts';

const help = `Usage: sidelong gateway --origin <origin> --model <id> [options]

Serves an OpenAI-compatible endpoint for a site's widget. The provider's key
comes from the environment variable SIDELONG_KEY and never reaches a page.

Options:
  --origin <origin>         A site that may call; repeat for more
  --model <id>              A model that visitors may use; repeat for more
  --upstream <url>          The provider (default: https://api.openai.com/v1)
  --voice-model <id>        Mint Realtime client secrets for this model
  --max-body-bytes <n>      Default: 2000000
  --max-output-tokens <n>   Default: 4096
  --rate <n>                Requests a minute for each visitor (default: 30)
  --visitor-header <name>   Behind a proxy: the header that names the visitor
  --host <address>          Default: 127.0.0.1
  --port <n>                Default: 8787`;

const text = { type: 'string' } as const;
const options = {
  origin: { ...text, multiple: true },
  model: { ...text, multiple: true },
  upstream: text,
  'voice-model': text,
  'max-body-bytes': text,
  'max-output-tokens': text,
  rate: text,
  'visitor-header': text,
  host: { ...text, default: '127.0.0.1' },
  port: text,
} as const;

export const command: Command = {
  help,
  run: async (args, output) => {
    const { values } = parseArgs({ args, options });
    const { origin: origins, model: models, upstream, host } = values;
    const key = process.env.SIDELONG_KEY;
    if (!origins || !models) throw usageError('Name at least one --origin and one --model.');
    if (!key && !upstream)
      throw usageError('Set SIDELONG_KEY to your OpenAI key, or name another --upstream.');

    function whole(flag: 'max-body-bytes' | 'max-output-tokens' | 'rate' | 'port'): number | undefined {
      const value = values[flag];
      if (value !== undefined && !/^\d+$/.test(value))
        throw usageError(`--${flag} takes a whole number, not "${value}".`);
      return value === undefined ? undefined : Number(value);
    }

    const port = whole('port') ?? 8787;
    const server = await serveGateway(
      {
        key,
        upstream,
        origins,
        models,
        voiceModel: values['voice-model'],
        maxBodyBytes: whole('max-body-bytes'),
        maxOutputTokens: whole('max-output-tokens'),
        rateLimit: { requests: whole('rate') },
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
