import { SidelongError, toFailure } from '../base/failure.ts';
import { originOf } from '../base/site.ts';
import type { Tab } from '../base/tabs.ts';
import type { Approval, Reply } from '../chat/question.ts';
import { setStanding, standingOf } from './allowed-tabs.ts';
import { ask } from './ask.ts';
import { type Caller, isOwnTab } from './caller.ts';
import type { Effect } from './effect.ts';
import type { Parent } from './executor.ts';
import { type Grant, isGranted, setGrant } from './grants.ts';
import { namedConsequence } from './named-consequence.ts';
import { heldBy } from './provenance.ts';
import { mayBeGranted, mayRunUnasked, type Situation } from './rules.ts';
import type { TimeLimit } from './time-limit.ts';

export interface Request {
  name: string;
  effect: Effect;
  caller: Caller;
  limit: TimeLimit;
  parent?: Parent;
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

type Asking = Omit<Request, 'limit'>;

function grantOf({ name, effect }: Asking): Grant {
  return { origin: siteOf(effect), tool: effect.stored?.name ?? name, version: effect.stored?.version };
}

function foreignTo(effect: Effect, caller: Caller): string[] {
  const { access, sends, tab } = effect;
  if (!sends && (access === 'read' || !tab)) return [];
  const { origins, frameOrigins } = heldBy(caller);
  const held = [...origins, ...(sends?.from ?? []), ...(sends?.pageTool ? frameOrigins : [])];
  // Sandboxed frames all go by the origin "null", and are strangers to one another.
  return [...new Set(held)].filter((origin) => origin === 'null' || origin !== receiverOf(effect));
}

/** The kinds of earlier yes that also cover a call. */
const COVERED_BY: Record<Effect['access'], Effect['access'][]> = {
  read: [],
  observe: ['observe', 'interact'],
  interact: ['interact'],
  act: [],
};

/** Whether it is a step that the yes to a stored action takes in. */
function isOrdinaryStep({ effect, parent }: Asking): boolean {
  if (parent?.effect?.access !== 'act' || placeOf(parent.effect, 'act') !== placeOf(effect, 'act'))
    return false;
  return effect.access !== 'act' || (Boolean(effect.followsLink) && receiverOf(effect) === siteOf(effect));
}

/** How often the yes to a stored action has been used for a consequential step. A table's holds once for each row. */
const spent = new WeakMap<Parent, number>();

/** The yes to `send_message` was a yes to its one click on Send, but not to a second, nor to a click on Delete. */
function withAnnouncedStep(request: Request): Request {
  const { effect, parent } = request;
  const action = parent?.effect?.consequential && parent.effect.stored;
  if (!action || !effect.consequential || !isOrdinaryStep(request)) return request;
  const used = spent.get(parent) ?? 0;
  const announced = namedConsequence(action.name);
  if (!announced || announced !== effect.consequence || used >= (action.times ?? 1)) return request;
  spent.set(parent, used + 1);
  return { ...request, effect: { ...effect, consequential: false } };
}

/** The yes to a stored action takes in a tab of the same origin that its page opens. */
function inFirstTab(request: Request): Request {
  const { effect, parent } = request;
  const first = parent?.effect?.tab;
  const isOpened =
    first && effect.tab && effect.tab.id === parent.openedTabId && siteOf(effect) === originOf(first.url);
  return isOpened ? { ...request, effect: { ...effect, tab: first } } : request;
}

function isCovered(request: Asking, foreign: string[]): boolean {
  const { effect, caller } = request;
  const { yeses } = caller.record;
  const known = COVERED_BY[effect.access].map((access) => yeses.get(placeOf(effect, access)));
  if (isOrdinaryStep(request)) known.push(yeses.get(placeOf(effect, 'act')) ?? []);
  return known.some((origins) => origins && foreign.every((origin) => origins.includes(origin)));
}

async function assess(request: Asking): Promise<Situation> {
  const { effect, caller } = request;
  const site = siteOf(effect);
  const foreign = foreignTo(effect, caller);
  // Voice and stored actions are pinned to a tab, and get no other of that origin.
  const askedThere = !caller.pinned && caller.tab !== undefined && site === originOf(caller.tab.url);
  return {
    effect,
    foreign,
    standing: effect.tab ? await standingOf(caller.host, effect.tab) : 'unknown',
    ownTab: isOwnTab(effect.tab, caller),
    sentThere: askedThere || caller.record.destinations.has(site),
    // The grant that let a stored action start extends to its ordinary steps.
    granted: isOrdinaryStep(request) || (await isGranted(caller.host, grantOf(request))),
    covered: isCovered(request, foreign),
  };
}

function approvalFor(request: Request, situation: Situation): Approval {
  const { effect, caller } = request;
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
    unforeseen: effect.unforeseen,
    coversTurn: access === 'interact',
    coversSteps: effect.stored !== undefined,
    authorizesTab: tab !== undefined && situation.standing !== 'allowed',
    // A private chat leaves nothing on disk.
    grantable: mayBeGranted(situation) && !caller.private && !tab?.incognito,
  };
}

async function remember(request: Request, approval: Approval, { choice }: Reply): Promise<void> {
  const { effect, caller } = request;
  const { host } = caller;
  const { yeses, destinations } = caller.record;
  yeses.set(placeOf(effect, effect.access), approval.foreign);
  if (effect.sends) destinations.add(effect.sends.to);
  if (effect.tab && approval.authorizesTab) await setStanding(host, effect.tab, 'allowed');
  if (choice === 'always' && approval.grantable) {
    // This call is allowed even if the grant cannot be stored.
    await setGrant(host, grantOf(request), true).catch((error: unknown) => host.notify(toFailure(error)));
  }
}

export async function readsFreely(tab: Tab, caller: Caller): Promise<boolean> {
  return mayRunUnasked(await assess({ name: '', effect: { access: 'read', tab, summary: '' }, caller }));
}

/** Resolves once the call may run, after asking the user if it must. Throws `denied` otherwise. */
export async function authorize(request: Request): Promise<void> {
  const { name, effect, caller, limit } = request;
  const situation = await assess(withAnnouncedStep(inFirstTab(request)));
  const unasked = mayRunUnasked(situation);
  // The question and Stop must stay in sight when the tab leaves the conversation's site.
  const beside = effect.tab ?? caller.tab;
  if (beside && (!unasked || effect.access !== 'read')) await caller.showBeside?.(beside.id);
  if (unasked) return;

  const approval = approvalFor(request, situation);
  const reply = await ask(approval, effect.tab?.id, caller, limit);
  caller.log({ type: 'approval', name, site: approval.site, summary: effect.summary, ...reply });
  if (reply.choice !== 'no') return remember(request, approval, reply);

  caller.record.withdrawYeses();
  const reason = reply.reason?.trim();
  throw new SidelongError(
    'denied',
    `The user denied this, so it was not done. Do not try it another way${reason ? `, unless they ask for one. Their reason: ${reason}` : '.'}`,
  );
}
