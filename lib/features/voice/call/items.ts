import type {
  RealtimeConversationItemUserMessage,
  RealtimeFunctionTool,
  RealtimeSessionCreateRequest,
} from 'openai/resources/realtime/realtime';
import { UNTRUSTED_CLOSE } from '../../../base/untrusted.ts';
import type { Channel } from './connection.ts';
import { fitImage, fits, splitToFit } from './fit.ts';

// All that a call sends of any size goes through here. One message too large would close the channel.

function sendContent(channel: Channel, content: RealtimeConversationItemUserMessage.Content): void {
  channel.send({
    type: 'conversation.item.create',
    item: { type: 'message', role: 'user', content: [content] },
  });
}

export function sendText(channel: Channel, whole: string): void {
  for (const text of splitToFit(whole, channel.maxBytes)) sendContent(channel, { type: 'input_text', text });
}

export async function sendImages(channel: Channel, images: string[] = []): Promise<void> {
  for (const image of images) {
    const fitted = await fitImage(image, channel.maxBytes);
    if (fitted) sendContent(channel, { type: 'input_image', image_url: fitted.dataUrl });
    if (!fitted) sendText(channel, '(An image could not be sent.)');
    else if (fitted.scale < 1) {
      const factor = (1 / fitted.scale).toFixed(3);
      sendText(channel, `(That image was shrunk. Multiply its coordinates by ${factor} for the original's.)`);
    }
  }
}

export function sendOutput(channel: Channel, callId: string, text: string): void {
  const [start = '', ...rest] = splitToFit(text, channel.maxBytes);
  const closing = !start.includes(UNTRUSTED_CLOSE) && text.includes(UNTRUSTED_CLOSE) ? UNTRUSTED_CLOSE : '';
  const output = rest.length ? `${start}${closing}\n(Cut to fit. Ask for less.)` : start;
  channel.send({
    type: 'conversation.item.create',
    item: { type: 'function_call_output', call_id: callId, output },
  });
}

/** Sends the session with those of the tools that fit beside it, earliest first. Gives their number. */
export function sendSession(
  channel: Channel,
  session: RealtimeSessionCreateRequest,
  offered: RealtimeFunctionTool[],
): number {
  const tools: RealtimeFunctionTool[] = [];
  for (const tool of offered) if (fits([session, tools, tool], channel.maxBytes)) tools.push(tool);
  channel.send({ type: 'session.update', session: { ...session, tools } });
  return tools.length;
}
