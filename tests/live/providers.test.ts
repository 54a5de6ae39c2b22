import { describe, expect, test } from 'vitest';
import { listLiveModels } from '../../lib/models/catalog/live-models.ts';
import { openModel } from '../../lib/models/connect/open-model.ts';
import { suggestModel } from '../../lib/models/connect/provider-guide.ts';
import { testConnection } from '../../lib/models/connect/test-connection.ts';
import { providers } from '../../lib/models/providers.ts';
import { afterCalls, ask, weatherTool } from '../servers/model-client.ts';

const { signal } = new AbortController();

for (const { id: provider, name } of providers.filter(({ kind }) => kind !== 'local')) {
  const setting = (suffix) => process.env[`${provider.toUpperCase()}_${suffix}`];
  const access = { key: setting('API_KEY') };
  const place = { provider, baseUrl: setting('BASE_URL') };
  const choose = async () => ({
    ...place,
    id: setting('MODEL') ?? suggestModel(provider, await listLiveModels(place, access, signal)).id,
  });

  // An empty key tries a free provider anonymously.
  describe.skipIf(access.key === undefined)(name, () => {
    test('lists its models and passes the connection test', async () => {
      expect(await listLiveModels(place, access, signal)).not.toEqual([]);
      expect(await testConnection(await choose(), access, signal)).toMatchObject({ ok: true });
    });

    test('accepts a thinking level, calls a tool and uses its result', async () => {
      const model = await openModel({ ...(await choose()), thinking: 'low' }, access);
      const question = {
        role: 'user',
        text: 'Use get_weather for Oslo, then repeat its result word for word.',
      };
      const step = await ask(model, { tools: [weatherTool], messages: [question] });
      expect(step.finish.toolCalls[0]).toMatchObject({
        name: 'get_weather',
        arguments: expect.stringContaining('Oslo'),
      });
      const answer = await ask(model, { tools: [weatherTool], messages: afterCalls(step).with(0, question) });
      expect(answer.text).toMatch(/sunny/i);
    });

    test('names a wrong key', async () => {
      const model = await openModel(await choose(), { key: 'not-a-real-key' });
      await expect(ask(model)).rejects.toMatchObject({ code: 'model_auth' });
    });
  });
}
