import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ask, connect, weatherTool } from '../../tests/servers/model-client.ts';

const id = fc.constantFrom('a', 'b', '', 'call_1', 'functions.get:0', 'x'.repeat(40), 'x'.repeat(41));
const name = fc.constantFrom('get_weather', 'made.up', '', 'n'.repeat(64), 'n'.repeat(65));
const text = fc.constantFrom('', ' ', 'Words.');
const images = fc.constantFrom(undefined, ['data:image/png;base64,AAAA']);
const call = fc.record({ id, name, arguments: fc.constantFrom('{}', '{"city":"Par', '[]', 'null', '') });
const message = fc.oneof(
  fc.record({ role: fc.constant('user'), text, images }),
  fc.record({ role: fc.constant('assistant'), text, toolCalls: fc.array(call, { maxLength: 3 }) }),
  fc.record({ role: fc.constant('tool'), callId: id, name, text, images }),
);

test.each(['custom', 'openai', 'anthropic', 'ollama'])(
  '%s accepts any history at the first try',
  async (provider) => {
    const { server, model } = await connect({ provider });
    await fc.assert(
      fc.asyncProperty(fc.array(message), fc.constantFrom([], [weatherTool]), async (history, tools) => {
        server.reset();
        await ask(model, { tools, messages: [...history, { role: 'user', text: 'Go on.' }] });
        expect(server.requests).toHaveLength(1);
      }),
      { seed: 5, numRuns: 30 },
    );
  },
);
