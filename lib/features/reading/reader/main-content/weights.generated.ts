// Written by `npm run train`.
export const WEIGHTS: number[] = [
  -1.55, // constant
  0, // length
  0.6, // length before
  0.79, // length after
  0.4, // paragraph
  0.37, // heading
  0.56, // item or quotation
  0, // row or code
  0.21, // ends a sentence
  0.21, // in the description
  -0.64, // said before
  -0.51, // copies
  -0.27, // frequent label
  -0.49, // button
  1.06, // in the core
  -0.14, // share around the core
  0.06, // group's share
  -0.26, // branch's links
  -0.6, // group's links amid prose
  0.99, // template against the commonest
  0, // template's share
  0.43, // parent's prose
  0, // distance before the body
  -1.02, // distance after the body
  -0.38, // outside an article's body
  -0.15, // before the title
  -0.38, // distance after the title
  -0.62, // in a form
  -0.81, // in a caption
  -0.27, // in a byline
  -0.57, // in a response
  -0.46, // a discussion's short line
  -0.39, // on a product's page
  -0.82, // distance from a product's title
  -0.53, // links on a product's page
  -0.43, // a price elsewhere
];
