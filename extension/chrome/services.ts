import { type CallAnswer, type CallRequest, type Exchange, serve } from '../../lib/base/calls.ts';

// Calls between the extension's own contexts. Sending one starts a worker that Chrome has stopped.

interface ServiceCall {
  service: string;
  request: CallRequest;
}

export function exchangeWith(service: string): Exchange {
  return (request) => chrome.runtime.sendMessage<ServiceCall, CallAnswer | undefined>({ service, request });
}

/** Content scripts can send here too, so a service names the one document of the extension that may call it. */
export function offerService(
  service: string,
  /** How the path of the one context that may call begins. */
  callerPath: string,
  load: () => object | Promise<object>,
): void {
  const answer = serve(load);
  chrome.runtime.onMessage.addListener((message: ServiceCall | undefined, { tab, url }, respond) => {
    if (message?.service !== service || tab || !url?.startsWith(chrome.runtime.getURL(callerPath)))
      return false;
    void answer(message.request).then(respond);
    return true;
  });
}
