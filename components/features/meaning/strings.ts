export const meaningStrings = {
  meaningTitle: 'Search by meaning',
  meaningOffer: 'Search by meaning ({size} download)',
  meaningHint:
    'A small model on this computer finds what a page says in other words than yours. This one is for English, and comes from Hugging Face.',
  meaningDownload: 'Download ({size})',
  meaningFolder: 'Use a model from a folder',
  meaningNoModel: 'This folder has no model. It needs a tokenizer.json and a file that ends in .onnx.',
  meaningProgress: '{done} of {total}',
  meaningCancel: 'Cancel the download',
  meaningDelete: 'Delete {name}',
  meaningEnglish: '{size}, for English pages',
  meaningMultilingual: '{size}, for many languages',
};
