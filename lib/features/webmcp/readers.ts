/** A page that publishes one of these reads itself, so the model is not offered the built-in reader. */
export const PAGE_READERS =
  /^(?:read_(?:page|current_page|page_content|this_page)|get_page_(?:content|text))$/;
