import { SidelongError } from '../../../base/failure.ts';
import type { Tab } from '../../../base/tabs.ts';
import { output, type Run, type ToolOutput } from '../../../tools/tool.ts';
import { assertCallable } from '../actions/call.ts';
import { parseRequest } from '../actions/request.ts';
import { verifyPostcondition } from '../state/postcondition.ts';
import type { SiteAccess } from './site-access.ts';
import { tabPage } from './tab-page.ts';

/** The result of an `actions.site` call that a page load cut off, from the action's postcondition on the new page. */
export async function checkAction(
  access: SiteAccess,
  args: unknown,
  askedAt: string,
  tab: Tab,
  run: Run,
): Promise<ToolOutput> {
  const { action = '', arguments: given = {} } = parseRequest(args);
  const entry = (await access.actions.catalog(askedAt)).action(action);
  const page = tabPage(tab, access, run);
  const projection =
    entry && (await verifyPostcondition(entry.map, action, assertCallable(entry.item, given), page));
  if (projection)
    return output({
      ok: true,
      primitive: 'actions.workflow',
      action,
      postcondition: { ok: true, projection },
    });
  throw new SidelongError(
    'page_navigated',
    'A page load ended the action, which has no check to confirm it by.',
  );
}
