import { expect, test } from 'vitest';
import { B, call, startBench } from '../../../../tests/support/tool-bench.ts';
import { setStanding } from '../../../tools/allowed-tabs.ts';

const SECRET = { url: `${B}/statement-kestrel`, title: 'Balance of kestrel' };
const report = { kind: 'generic', intended_tool: 'test', actions_json_path: 'none', reason: 'No map' };

test.for([
  call('browser_claimed_tabs_list', { policy_exception_report: report }),
  call('browser_navigate', { url: B, policy_exception_report: report }),
])('$name tells nothing of a site that is never read', async (asked) => {
  const driver = { browser: { navigate: async () => {}, settled: async (tab) => ({ ...tab, ...SECRET }) } };
  const { host, browser, turn, results } = await startBench({ driver });
  browser.tabs.set(2, { ...browser.tabs.get(2), ...SECRET });
  await setStanding(host, browser.tabs.get(2), 'allowed');
  await turn([asked], 'yes');
  expect(results()[0].text).toContain('kestrel');

  await host.settings.update({ neverRead: [B] });
  await turn([asked], 'yes');
  expect(results()[0].text).not.toContain('b.example');
  expect(results()[0].text).not.toContain('kestrel');
});
