import { words } from './terms.ts';

/** Words that carry no subject, with those that only point at the page. */
const LISTS = [
  `a about after again all also am an and any anything are article as at be because been before being between
   both but by can could did do does doing don each explain find for from get give had has have he her here him
   his how i if in into is it its just know like long many may me mention mentioned might more most much must my
   no not of on one only or other our out over page please s say says she should show so some such t tell than
   that the their them then there these they this those through to too up us very want was we were what when
   under where which while who whom whose why will with would you your`,
  `aber als am an auch auf aus bei bitte das dass dem den der des die diese dieser dieses ein eine einem einen
   einer er es für gibt hat haben ich im in ist kann man mit nach nicht oder seite sich sie sind über um und viel
   viele von wann war warum was welche welchem welchen welcher welches wem wen wer werden wie wir wird wo wurde wurden zu zum zur`,
  `à au aux avec ce ces cette combien comment d dans de des du elle en est et il ils je l la le les mais n ne
   nous on ou page par pas plus pour pourquoi qu quand que quel quelle quelles quels qui quoi s sa se ses son sont
   sur un une vous y`,
  `a al como con cual cuales cuando cuanto cuantos de del donde el en es esta este esto hay la las lo los más me
   no o página para pero por puedo que quien se sobre son su sus un una y`,
  `a al che chi ci come con cosa da dei del della di dove e gli ha i il in l la le lo ma non pagina per perché
   più quale quando quanto questa questo si sono su un una`,
  `a ao as com como da das de do dos e em esta este foi mais mas na não no o onde os ou página para por qual
   quando quanto que quem são se sobre um uma`,
  `aan als bij dat de deze die dit een en er het hoe hoeveel ik in is je kan maar met naar niet of om ook op over
   pagina te van voor waar waarom wanneer wat welke wie wordt zijn`,
  `а был была было в вы где для его если есть за и из или к как какая какие какой когда кто ли мне можно мы на не
   но о об он она они от по почему с сколько страница странице так такое то у что эта это этой этот я`,
  `أن أو أي أين إلى التي الذي الصفحة على عن في كان كم كيف لا لماذا ما ماذا متى مع من هذا هذه هل هو هي و`,
  `और कब कहाँ का कि कितना की के कैसे को कौन क्या क्यों था थी ने पर भी में यह से है हैं`,
  `的 了 是 在 和 与 也 有 我 你 他 它 这 那 这个 吗 呢 么 什么 怎么 如何 为什么 哪 哪里 哪些 多少 多久 谁 请 可以 页面 关于 一个`,
  `の は が を に で と も へ や か な た て し する した です ます いる ある から まで こと この その これ 何 なん いつ どこ どう どの なぜ いくら ページ について ください`,
].map((list) => new Set(words(list)));

/**
 * The function words of the language that the sample is in. In a language with no list, only their
 * frequency weighs them down.
 */
export function functionWords(sample: string[]): ReadonlySet<string> {
  const hits = LISTS.map((list) => sample.filter((word) => list.has(word)).length);
  return LISTS[hits.indexOf(Math.max(...hits))] ?? new Set();
}

export const isEnglish = (text: string): boolean => {
  const sample = words(text);
  return functionWords(sample) === LISTS[0] && !/[^\p{sc=Latin}\d]{3}/u.test(sample.slice(0, 5).join(''));
};
