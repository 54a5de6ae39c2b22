export const settingsStrings = {
  settingsAppearance: 'Appearance',
  settingsTheme: 'Theme',
  settingsTheme_system: 'Same as the system',
  settingsTheme_light: 'Light',
  settingsTheme_dark: 'Dark',
  settingsToolbar: 'The toolbar button opens',
  settingsToolbar_panel: 'The side panel',
  settingsToolbar_popup: 'The popup',
};
