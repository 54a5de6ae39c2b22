import { pageToolSuggestions } from '../../page-tools/page-tool-suggestions.ts';
import { tabSuggestions } from '../../reading/tab-suggestions.ts';
import { actionSuggestions } from '../../teach/action-suggestions.ts';
import { promptSuggestions } from '../prompts/prompt-suggestions.ts';
import { chatCommands } from './chat-commands.ts';
import type { MenuSource } from './menu-source.ts';

/** By the character that opens the menu. */
export const MENU_SOURCES: Record<string, MenuSource[]> = {
  '/': [chatCommands, promptSuggestions, actionSuggestions, pageToolSuggestions],
  '@': [tabSuggestions],
};
