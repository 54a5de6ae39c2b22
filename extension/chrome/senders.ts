/** Whether a message came from one of the extension's own pages. A content script has its page's origin. */
export function isExtensionPage(sender: chrome.runtime.MessageSender | undefined): boolean {
  return sender?.origin === location.origin;
}
