import { actingStrings, planStrings } from '../../components/features/acting/strings.ts';
import { feedbackStrings } from '../../components/features/feedback/strings.ts';
import { promptStrings } from '../../components/features/prompts/strings.ts';
import { checkStrings, readingStrings } from '../../components/features/reading/strings.ts';
import { showMeStrings } from '../../components/features/show-me/strings.ts';
import { siteStrings } from '../../components/features/site-maps/strings.ts';
import { teachStrings } from '../../components/features/teach/strings.ts';
import { voiceStrings } from '../../components/features/voice/strings.ts';
import { pageToolStrings } from '../../components/features/webmcp/strings.ts';
import { addedStrings } from '../../components/strings/added.ts';
import { chatStrings } from '../../components/strings/chat.ts';
import { commonStrings } from '../../components/strings/common.ts';
import { failureStrings } from '../../components/strings/failures.ts';
import { historyStrings } from '../../components/strings/history.ts';
import { markdownStrings } from '../../components/strings/markdown.ts';
import { messageStrings } from '../../components/strings/messages.ts';
import { modelStrings } from '../../components/strings/models.ts';
import { permissionStrings } from '../../components/strings/permissions.ts';
import { privateChatStrings } from '../../components/strings/private-chat.ts';
import { settingsStrings } from '../../components/strings/settings.ts';
import { toolStrings } from '../../components/strings/tools.ts';
import { widgetStrings } from '../../components/strings/widget.ts';

/**
 * The interface text that a site can replace, so its keys are public. Views import only their own section, so
 * that it loads with them. The sections that only the extension shows are left out.
 */
export const catalog = {
  ...actingStrings,
  ...addedStrings,
  ...chatStrings,
  ...checkStrings,
  ...commonStrings,
  ...failureStrings,
  ...feedbackStrings,
  ...historyStrings,
  ...markdownStrings,
  ...messageStrings,
  ...modelStrings,
  ...pageToolStrings,
  ...permissionStrings,
  ...planStrings,
  ...privateChatStrings,
  ...promptStrings,
  ...readingStrings,
  ...settingsStrings,
  ...showMeStrings,
  ...siteStrings,
  ...teachStrings,
  ...toolStrings,
  ...voiceStrings,
  ...widgetStrings,
};

export type Strings = typeof catalog;
