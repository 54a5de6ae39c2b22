const RULE_ID = 1;

/**
 * Ollama answers 403 to any request with an extension's `Origin`. This removes the header from the requests
 * that this worker makes to Ollama's port or API. Pages and other extensions are refused as before.
 */
export function admitToOllama(): Promise<void> {
  return chrome.declarativeNetRequest.updateSessionRules({
    removeRuleIds: [RULE_ID],
    addRules: [
      {
        id: RULE_ID,
        condition: {
          initiatorDomains: [chrome.runtime.id],
          tabIds: [chrome.tabs.TAB_ID_NONE],
          resourceTypes: ['xmlhttprequest'],
          regexFilter: '^https?://[^/]+:11434/|/api/(chat|show)$',
        },
        action: { type: 'modifyHeaders', requestHeaders: [{ header: 'origin', operation: 'remove' }] },
      },
    ],
  });
}
