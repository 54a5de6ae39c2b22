import type { RealtimeFunctionTool, RealtimeSessionCreateRequest } from 'openai/resources/realtime/realtime';
import type { Failure } from '../../../base/failure.ts';
import type { Tab } from '../../../base/tabs.ts';
import type { AssistantMessage, Part, ToolPart, ToolResult } from '../../../chat/transcript.ts';

// A call has two halves. `call/` holds the microphone and the connection, so it runs in a document. The host
// holds the key, the tools and the transcript, and may be restarted at any moment. Only JSON passes between.

export const MAX_LEVEL = 5;

/** What views show of a live call. */
export interface VoiceState {
  status: 'connecting' | 'reconnecting' | 'listening' | 'speaking' | 'tool';
  microphone: 'on' | 'unasked' | 'denied' | 'missing';
  muted: boolean;
  /** The line has been down since the user's last turn, and what they said then was lost. */
  missed?: boolean;
  /** Known once it has connected. */
  model?: string;
  /** How loud the louder side is, from 0 to `MAX_LEVEL`. */
  level: number;
}

export const CONNECTING: VoiceState = { status: 'connecting', microphone: 'on', muted: false, level: 0 };

export type AnswerFields = Pick<
  AssistantMessage,
  'status' | 'failure' | 'model' | 'usage' | 'context' | 'voice'
>;

/** The whole present value of one piece of an exchange, so that applying it twice does no harm. */
export type Update = { exchangeId: string } & (
  | { type: 'heard'; text: string }
  | { type: 'part'; index: number; part: Part }
  | { type: 'answer'; fields: AnswerFields }
);

export interface LogEntry {
  type: 'lifecycle' | 'transcript' | 'error';
  [field: string]: unknown;
}

export interface CallSync {
  state: VoiceState;
  updates: Update[];
  log: LogEntry[];
  notices: Failure[];
  ended: boolean;
}

export interface Offer {
  sdp: string;
  /** Typed messages that the new connection will be asked, and so are no memory. */
  unansweredIds: string[];
  /** The last connection opened, only to say that its model no longer exists. */
  modelGone: boolean;
}

export interface Accepted {
  sdp: string;
  model: string;
  session: RealtimeSessionCreateRequest;
  memory: string;
}

/** A message that the user typed. It is already in the transcript. */
export interface Typed {
  exchangeId: string;
  text: string;
  images: string[];
}

/** `name` has its dots again, which the model never sees. */
export interface ToolAnswer {
  name: string;
  result: ToolResult;
}

/** What a call asks of the host. */
export interface CallHost {
  dial(offer: Offer): Promise<Accepted>;
  /** Resolves once the sync is stored. */
  sync(sync: CallSync): Promise<void>;
  /** Null when there is no tab that the call may use. */
  listTools(): Promise<RealtimeFunctionTool[] | null>;
  runTool(exchangeId: string, call: ToolPart): Promise<ToolAnswer>;
  askForMicrophone(): Promise<void>;
}

/** The failure that the host gives for a call that it does not know, which must then hang up. */
export const NO_CALL = 'voice_no_call';

/** What the host asks of the document that holds calls. */
export interface CallControls {
  start(callId: string): Promise<void>;
  /** Null when the document has no such call. */
  state(callId: string): Promise<VoiceState | null>;
  say(typed: Typed): Promise<void>;
  mute(muted: boolean): Promise<void>;
  /** With `ask`, the user is shown how to allow a microphone that is not allowed. */
  openMicrophone(ask: boolean): Promise<void>;
  stop(): Promise<void>;
}

export interface ClientSecret {
  value: string;
  baseUrl?: string;
  model?: string;
}

/** All that differs between a call in the extension and one in the widget. */
export interface VoiceAccess {
  controls: CallControls;
  /** An embedding site's short-lived secret, which takes the place of the user's key. */
  clientSecret?(signal: AbortSignal): Promise<ClientSecret>;
  /** Asks from somewhere else, when the call's document cannot. */
  askForMicrophone?(): Promise<void>;
  focusedWindow?(): Promise<number | undefined>;
  showLive?(live: boolean): void;
  /** Opens a view for an approval, unless one is in sight. */
  showQuestion?(about: Tab): Promise<void>;
}
