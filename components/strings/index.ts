import { addedStrings } from './added.ts';
import { chatStrings } from './chat.ts';
import { commonStrings } from './common.ts';
import { connectionStrings } from './connections.ts';
import { failureStrings } from './failures.ts';
import { historyStrings } from './history.ts';
import { markdownStrings } from './markdown.ts';
import { modelStrings } from './models.ts';
import { overlayStrings } from './overlay.ts';
import { pageToolStrings } from './page-tools.ts';
import { permissionStrings } from './permissions.ts';
import { privateChatStrings } from './private-chat.ts';
import { promptStrings } from './prompts.ts';
import { readingStrings } from './reading.ts';
import { reportStrings } from './reports.ts';
import { settingsStrings } from './settings.ts';
import { siteStrings } from './site.ts';
import { teachStrings } from './teach.ts';
import { toolStrings } from './tools.ts';
import { voiceStrings } from './voice.ts';
import { widgetStrings } from './widget.ts';
import { workspaceStrings } from './workspace.ts';

/** All interface text. Views import only their own section, so that it loads with them. */
export const catalog = {
  ...addedStrings,
  ...chatStrings,
  ...commonStrings,
  ...connectionStrings,
  ...failureStrings,
  ...historyStrings,
  ...markdownStrings,
  ...modelStrings,
  ...overlayStrings,
  ...pageToolStrings,
  ...permissionStrings,
  ...privateChatStrings,
  ...promptStrings,
  ...readingStrings,
  ...reportStrings,
  ...settingsStrings,
  ...siteStrings,
  ...teachStrings,
  ...toolStrings,
  ...voiceStrings,
  ...widgetStrings,
  ...workspaceStrings,
};

export type Strings = typeof catalog;
