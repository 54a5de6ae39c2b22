/** A sheet of a workbook. */
export interface Sheet {
  name: string;
  hidden: boolean;
  /**
   * From cell A1, each as it is shown, but with dates year first. Rows end at their last value. A merged cell's
   * text is in every place that it covers.
   */
  rows: string[][];
  /** By row and column, from 0, and by the cell's name, such as `B2`. */
  comments: { row: number; column: number; cell: string; text: string }[];
}

/** The cells of an .xlsx, .xls, .xlsb or .ods file. It needs no DOM, and throws a `SidelongError` that names the cause. */
export async function readSheets(bytes: Uint8Array): Promise<Sheet[]> {
  return (await import('./workbook.ts')).readWorkbook(bytes);
}
