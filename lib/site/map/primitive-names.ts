const FAMILIES = {
  a11y: 'query tree watch events.read announcements_subscribe announcements_configure',
  actions: 'site',
  browser:
    'extract_elements screenshot navigate open_tab close_tab claimed_tabs.list claimed_tabs.activate dismiss_dialog run_javascript',
  clipboard: 'paste read write copy',
  cursor: 'move_to',
  debug: 'run_javascript',
  dom: 'observe.attributes observe.visible list_sections snapshot_text focus',
  keyboard: 'press press_gated',
  locator: 'element_info wait_for text_content value',
  marker: 'query',
  overlay: 'open close register_launcher menu.hide menu.show menu.collapse menu.expand menu.move',
  page: 'fetch info snapshot',
  pointer: 'click double_click move move_to drag',
  runtime: 'configure_pacing session.log',
  select: 'choose',
  storage: 'read_file list',
  task: 'add next complete list clear',
  text: 'insert type select',
  transfer: 'write read clear insert',
  viewport: 'scroll',
};

/**
 * What a map may call. A build that lacks one fails that step with `capability_unavailable`. Controlling the
 * agent and replacing the workspace are left out: a map must not be able to speak as the user.
 */
export const PRIMITIVE_NAMES: ReadonlySet<string> = new Set(
  Object.entries(FAMILIES).flatMap(([family, names]) => names.split(' ').map((name) => `${family}.${name}`)),
);

/** Whether a primitive leaves the site as it was. It may still scroll. */
export function onlyLooks(primitive: string): boolean {
  return /^(?:locator\.|dom\.(?!focus)|page\.(?!fetch)|a11y\.|storage\.|overlay\.menu\.|viewport\.scroll|browser\.extract_elements)/.test(
    primitive,
  );
}
