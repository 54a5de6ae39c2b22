// Written by `npm run train`.
export const WEIGHTS: number[] = [
  -1.51, // constant
  0, // length
  0.64, // length before
  0.79, // length after
  0.38, // paragraph
  0.36, // heading
  0.58, // item or quotation
  0, // row or code
  0.18, // ends a sentence
  0.17, // in the description
  -0.62, // said before
  -0.5, // copies
  -0.27, // frequent label
  -0.54, // button
  0.96, // in the core
  -0.11, // share around the core
  0.06, // group's share
  -0.28, // branch's links
  -0.66, // group's links amid prose
  0.97, // template against the commonest
  0, // template's share
  0.47, // parent's prose
  0, // distance before the body
  -0.99, // distance after the body
  -0.54, // outside an article's body
  -0.12, // before the title
  -0.4, // distance after the title
  -0.62, // in a form
  -0.88, // in a caption
  -0.25, // in a byline
  -0.57, // in a response
  -0.46, // a discussion's short line
  -0.38, // on a product's page
  -0.8, // distance from a product's title
  -0.52, // links on a product's page
  -0.43, // a price elsewhere
];
