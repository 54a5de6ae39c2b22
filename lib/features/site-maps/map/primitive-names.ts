import { isObserving, primitives } from '../../acting/primitives/catalog.ts';

const names = (list: string): string[] => list.trim().split(/\s+/);

/** Tools that run in the host and leave the site as it was. */
const LOOKING = names(`
  a11y.tree a11y.watch storage.list storage.read_file
  overlay.menu.collapse overlay.menu.expand overlay.menu.hide overlay.menu.move overlay.menu.show`);

const OTHERS = names(`
  actions.site cursor.move_to marker.query pointer.move_to
  browser.claimed_tabs.activate browser.claimed_tabs.list browser.close_tab browser.navigate browser.open_tab
  browser.dismiss_dialog browser.run_javascript browser.screenshot debug.run_javascript
  overlay.close overlay.open overlay.register_launcher
  runtime.configure_pacing runtime.session.log
  task.add task.clear task.complete task.list task.next
  transfer.clear transfer.insert transfer.read transfer.write`);

/**
 * What a map may call: every page primitive, and the host's tools that are named here. Controlling the agent and
 * replacing the workspace are left out: a map must not be able to speak as the user.
 */
export const PRIMITIVE_NAMES: ReadonlySet<string> = new Set([
  ...Object.keys(primitives),
  ...LOOKING,
  ...OTHERS,
]);

/** Whether a primitive leaves the site as it was. It may still scroll. */
export function onlyLooks(primitive: string): boolean {
  return isObserving(primitive) || primitive === 'viewport.scroll' || LOOKING.includes(primitive);
}
