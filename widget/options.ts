export interface WidgetOptions {
  /** An OpenAI-compatible endpoint, absolute or relative to the page. */
  baseUrl?: string;
  model?: string;
  /** The base of relative links in answers. By default, the page that was discussed. */
  linkBase?: string;
}
