import { addedStrings } from './added.ts';
import { chatStrings } from './chat.ts';
import { commonStrings } from './common.ts';
import { failureStrings } from './failures.ts';
import { historyStrings } from './history.ts';
import { markdownStrings } from './markdown.ts';
import { modelStrings } from './models.ts';
import { pageToolStrings } from './page-tools.ts';
import { permissionStrings } from './permissions.ts';
import { privateChatStrings } from './private-chat.ts';
import { promptStrings } from './prompts.ts';
import { readingStrings } from './reading.ts';
import { settingsStrings } from './settings.ts';
import { siteStrings } from './site.ts';
import { teachStrings } from './teach.ts';
import { toolStrings } from './tools.ts';
import { voiceStrings } from './voice.ts';
import { widgetStrings } from './widget.ts';

/**
 * The interface text that a site can replace, so its keys are public. Views import only their own section, so
 * that it loads with them. The sections that only the extension shows are left out.
 */
export const catalog = {
  ...addedStrings,
  ...chatStrings,
  ...commonStrings,
  ...failureStrings,
  ...historyStrings,
  ...markdownStrings,
  ...modelStrings,
  ...pageToolStrings,
  ...permissionStrings,
  ...privateChatStrings,
  ...promptStrings,
  ...readingStrings,
  ...settingsStrings,
  ...siteStrings,
  ...teachStrings,
  ...toolStrings,
  ...voiceStrings,
  ...widgetStrings,
};

export type Strings = typeof catalog;
