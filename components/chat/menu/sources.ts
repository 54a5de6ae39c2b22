import { promptSuggestions } from '../../features/prompts/prompt-suggestions.ts';
import { tabSuggestions } from '../../features/reading/tab-suggestions.ts';
import { actionSuggestions } from '../../features/teach/action-suggestions.ts';
import { pageToolSuggestions } from '../../features/webmcp/page-tool-suggestions.ts';
import type { MenuSource } from '../../view/menu-source.ts';
import { chatCommands } from './chat-commands.ts';

/** By the character that opens the menu. */
export const MENU_SOURCES: Record<string, MenuSource[]> = {
  '/': [chatCommands, promptSuggestions, actionSuggestions, pageToolSuggestions],
  '@': [tabSuggestions],
};
