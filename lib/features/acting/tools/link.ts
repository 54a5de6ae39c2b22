import { SidelongError } from '../../../base/failure.ts';
import type { Tab } from '../../../base/tabs.ts';
import type { Run } from '../../../tools/tool.ts';
import { withRefs } from './by-name.ts';
import type { Driver } from './driver.ts';
import { route } from './route.ts';

/** Where the link at a ref leads. */
export async function linkAt(driver: Driver, tab: Tab, run: Run, ref: string): Promise<string> {
  const call = { name: 'pointer.click', args: await withRefs(driver, tab, run, { ref }, false) };
  const { destination, target } = (await route(driver, tab, call, (page, each) => page.inspect(each))).done;
  if (destination && target?.role === 'link') return destination.url;
  throw new SidelongError('invalid_input', `${ref} is not a link.`);
}
