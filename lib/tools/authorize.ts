import { SidelongError, toFailure } from '../base/failure.ts';
import { originOf } from '../base/site.ts';
import type { Approval, Reply } from '../chat/question.ts';
import { setStanding, standingOf } from './allowed-tabs.ts';
import { ask } from './ask.ts';
import type { Caller } from './executor.ts';
import { type Grant, isGranted, setGrant } from './grants.ts';
import { logEvent } from './log.ts';
import { namedConsequence } from './named-consequence.ts';
import { heldFrameOrigins, heldOrigins } from './provenance.ts';
import { mayBeGranted, mayRunUnasked, type Situation } from './rules.ts';
import type { TimeLimit } from './time-limit.ts';
import type { Effect, ToolContext } from './tool.ts';
import { turnRecord, withdrawYeses } from './turn-record.ts';

export interface Request {
  name: string;
  effect: Effect;
  context: ToolContext;
  limit: TimeLimit;
  caller?: Caller;
}

/** The user must be able to see all that would leave. */
const MAX_SENT_CHARS = 300_000;
const MAX_SUMMARY_CHARS = 300;

function siteOf({ tab, sends }: Effect): string {
  return tab ? originOf(tab.url) : (sends?.to ?? '');
}

function receiverOf(effect: Effect): string {
  return effect.sends?.to ?? effect.frameOrigin ?? siteOf(effect);
}

/** A yes holds for one kind of access in one document's origin, inside one tab on one origin. */
function placeOf(effect: Effect, access: Effect['access']): string {
  return JSON.stringify([access, effect.tab?.id, siteOf(effect), effect.frameOrigin]);
}

function grantOf({ name, effect }: Request): Grant {
  return { origin: siteOf(effect), tool: effect.stored?.name ?? name, version: effect.stored?.version };
}

function foreignTo(effect: Effect, context: ToolContext): string[] {
  const { access, sends, tab } = effect;
  if (!sends && (access === 'read' || !tab)) return [];
  const held = [
    ...heldOrigins(context),
    ...(sends?.from ?? []),
    ...(sends?.pageTool ? heldFrameOrigins(context) : []),
  ];
  // Sandboxed frames all go by the origin "null", and are strangers to one another.
  return [...new Set(held)].filter((origin) => origin === 'null' || origin !== receiverOf(effect));
}

/** Within the site, these do no more than clicks on its links could. */
const FOLLOW_LINKS = ['page.fetch', 'browser.navigate'];

/** The kinds of earlier yes that also cover a call. */
const COVERED_BY: Record<Effect['access'], Effect['access'][]> = {
  read: [],
  observe: ['observe', 'interact'],
  interact: ['interact'],
  act: [],
};

/** Whether it is a step that the yes to a stored action takes in. */
function isOrdinaryStep({ name, effect, caller }: Request): boolean {
  if (caller?.effect?.access !== 'act' || placeOf(caller.effect, 'act') !== placeOf(effect, 'act'))
    return false;
  return effect.access !== 'act' || (FOLLOW_LINKS.includes(name) && receiverOf(effect) === siteOf(effect));
}

/** The stored actions whose yes has been used for a consequential step. */
const spent = new WeakSet<Caller>();

/** The yes to `send_message` was a yes to its one click on Send, but not to a second, nor to a click on Delete. */
function withAnnouncedStep(request: Request): Request {
  const { effect, caller } = request;
  const action = caller?.effect?.consequential && caller.effect.stored;
  if (!action || !effect.consequential || spent.has(caller) || !isOrdinaryStep(request)) return request;
  const announced = namedConsequence(action.name);
  if (!announced || announced !== effect.consequence) return request;
  spent.add(caller);
  return { ...request, effect: { ...effect, consequential: false } };
}

function isCovered(request: Request, foreign: string[]): boolean {
  const { effect, context } = request;
  const { yeses } = turnRecord(context);
  const known = COVERED_BY[effect.access].map((access) => yeses.get(placeOf(effect, access)));
  if (isOrdinaryStep(request)) known.push(yeses.get(placeOf(effect, 'act')) ?? []);
  return known.some((origins) => origins && foreign.every((origin) => origins.includes(origin)));
}

async function assess(request: Request): Promise<Situation> {
  const { effect, context } = request;
  const site = siteOf(effect);
  const foreign = foreignTo(effect, context);
  const ownSite = site === originOf(context.tab.url);
  // Voice, the bridge and stored actions are pinned to a tab, and follow no switch.
  const followsUser = context.pinnedTabId === undefined;
  return {
    effect,
    foreign,
    standing: effect.tab ? await standingOf(context.host, effect.tab) : 'unknown',
    ownTab: effect.tab?.id === context.tab.id && ownSite,
    sentThere: (ownSite && followsUser) || turnRecord(context).destinations.has(site),
    // The grant that let a stored action start extends to its ordinary steps.
    granted: isOrdinaryStep(request) || (await isGranted(context.host, grantOf(request))),
    covered: isCovered(request, foreign),
  };
}

function approvalFor(request: Request, situation: Situation): Approval {
  const { effect, context } = request;
  const { access, tab, sends } = effect;
  if (sends && sends.text.length > MAX_SENT_CHARS) {
    throw new SidelongError('payload_too_large', `At most ${MAX_SENT_CHARS} characters can be sent at once.`);
  }
  return {
    kind: 'approval',
    tool: grantOf(request).tool,
    summary: effect.summary.slice(0, MAX_SUMMARY_CHARS).toWellFormed(),
    site: siteOf(effect),
    receiver: receiverOf(effect),
    text: sends?.text,
    foreign: situation.foreign,
    consequential: Boolean(effect.consequential),
    coversTurn: access === 'interact',
    coversSteps: effect.stored !== undefined,
    authorizesTab: tab !== undefined && situation.standing !== 'allowed',
    // A private chat leaves nothing on disk.
    grantable: mayBeGranted(situation) && !context.thread.state.private && !tab?.incognito,
  };
}

async function remember(request: Request, approval: Approval, { choice }: Reply): Promise<void> {
  const { effect, context } = request;
  const { host } = context;
  const { yeses, destinations } = turnRecord(context);
  yeses.set(placeOf(effect, effect.access), approval.foreign);
  if (effect.sends) destinations.add(effect.sends.to);
  if (effect.tab && approval.authorizesTab) await setStanding(host, effect.tab, 'allowed');
  if (choice === 'always' && approval.grantable) {
    // This call is allowed even if the grant cannot be stored.
    await setGrant(host, grantOf(request), true).catch((error: unknown) => host.notify(toFailure(error)));
  }
}

/** Resolves once the call may run, after asking the user if it must. Throws `denied` otherwise. */
export async function authorize(request: Request): Promise<void> {
  const { name, effect, context, limit } = request;
  const situation = await assess(withAnnouncedStep(request));
  const unasked = mayRunUnasked(situation);
  // The question and Stop must stay in sight when the tab leaves the conversation's site.
  if (!unasked || effect.access !== 'read')
    await context.host.bring(context.thread, (effect.tab ?? context.tab).id);
  if (unasked) return;

  const approval = approvalFor(request, situation);
  const reply = await ask(approval, effect.tab?.id, context, limit);
  logEvent(context, { type: 'approval', name, site: approval.site, summary: effect.summary, ...reply });
  if (reply.choice !== 'no') return remember(request, approval, reply);

  withdrawYeses(context);
  const reason = reply.reason?.trim();
  throw new SidelongError(
    'denied',
    `The user denied this, so it was not done. Do not try it another way.${reason ? ` Their reason: ${reason}` : ''}`,
  );
}
