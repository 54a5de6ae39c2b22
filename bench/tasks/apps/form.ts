import { type Instance, tasksOf } from '../task.ts';
import { readPage, servePage } from './page.ts';

/** What was last saved in a form of select2 and flatpickr fields. */
type Trip = Record<string, unknown>;

const start = async (): Promise<Instance<Trip>> => servePage(await readPage('form.html'));

export const formTasks = tasksOf('form', start, [
  {
    id: 'city',
    prompt: 'Change the destination to Porto, say that no hotel is needed, and save.',
    change: (trip) => Object.assign(trip, { city: 'Porto', hotel: false }),
  },
  {
    id: 'due',
    prompt: 'I need the answer by 3 March 2031, so set that, add the note "Fares rise soon" and save.',
    change: (trip) => Object.assign(trip, { due: '2031-03-03', note: 'Fares rise soon' }),
  },
  {
    id: 'call',
    prompt: 'Move the briefing call to 7 May 2031 at 14:30 and save.',
    change: (trip) => Object.assign(trip, { call: '2031-05-07 14:30' }),
  },
  {
    id: 'teams',
    late: true,
    prompt: 'Take Design off this trip, add Legal and Support, and save.',
    change: (trip) => Object.assign(trip, { teams: ['Legal', 'Sales', 'Support'] }),
  },
  {
    id: 'days',
    late: true,
    prompt: 'Make this a trip to Tallinn from 9 to 13 June 2031, and save it.',
    change: (trip) => Object.assign(trip, { city: 'Tallinn', days: '2031-06-09 to 2031-06-13' }),
  },
]);
