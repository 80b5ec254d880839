// Finds words in the records of a static copy.

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {string} kind
 * @property {string} href from the copy's root
 * @property {string} title
 * @property {string[]} details
 * @property {string[]} names
 * @property {[string, boolean][]} passages each with whether it is a model-written paraphrase
 * @property {string[]} others
 * @property {string[]} links the ids of what it belongs to or cites
 */
/** @typedef {{records: Entry[], stems: Record<string, string[]>, small_words: [string[], string[]]}} Index */
/** @typedef {{patterns: RegExp[], ids: string[], isNegated: boolean}} Condition Any of its patterns or ids meets it. */

/** @type {Record<string, string>} */
const SPELLED_OUT = { þ: "th", ß: "ss", æ: "ae", œ: "oe", ð: "d", đ: "d", ø: "o", ł: "l", ı: "i", ς: "σ", "×": "x" };
const IGNORED = /[\p{Mn}\p{Cf}'`‘’\u02b9-\u02d1[\]]/gu;
/** An editor's other brackets may stand inside a word, as in `lude(re)`, or between two, as in `rows(sic)`. */
const BRACKETS = "[()<>{}⟨⟩]*";
/** Scripts that put no spaces between words. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** How many letters an ending may have, in a form of a word that no record has. */
const LONGEST_ENDING = 3;
const SHORTEST_STEM = 3;
const ID = /^((?:dlp|quinal)\.[a-z]+\.[a-z0-9-]+)[.,;]?$/i;
/** The Arabic article, which a record may leave out. */
const ARTICLE = /^[ae]l-(?=\p{L})/iu;

/**
 * Without case, accents, apostrophes or square brackets.
 * @param {string} text
 */
export function fold(text) {
  const plain = text.normalize("NFKD").toLowerCase().replace(IGNORED, "");
  return plain.replace(/[þßæœðđøłıς×]/g, (letter) => SPELLED_OUT[letter]);
}

/** @param {string} text */
const wordsOf = (text) => fold(text).match(/[\p{L}\p{Mc}]+|\p{N}+/gu) ?? [];

/**
 * Makes a function that gives all the forms of a word that the records have.
 * @param {Index["stems"]} stems
 */
function formsFrom(stems) {
  const byStem = new Map(Object.entries(stems).map(([stem, words]) => [stem, words.flatMap((word) => wordsOf(word).join(""))]));
  return (/** @type {string} */ word) => {
    let forms = [...byStem.values()].filter((words) => words.includes(word)).flat();
    for (let cut = 0; forms.length === 0 && cut <= LONGEST_ENDING && word.length - cut >= SHORTEST_STEM; cut++) {
      const [stem, ending] = [word.slice(0, word.length - cut), word.slice(word.length - cut)];
      forms = /^(e?s|e?d|ing|ly|e|y|)$/.test(ending) ? (byStem.get(stem) ?? byStem.get(`${stem}e`) ?? []) : [];
    }
    return [...new Set([word, ...forms])].filter(Boolean);
  };
}

/**
 * @param {string} typed words, "phrases", OR and NOT
 * @param {Index} index
 * @returns {{conditions: Condition[], setAside: string[]}}
 */
export function readQuery(typed, index) {
  const forms = formsFrom(index.stems);
  /** @param {string} word */
  const pattern = (word) => {
    if (/\p{N}/u.test(word)) {
      return `(?<!\\p{N})${word}(?!\\p{N})`;
    }
    const written = forms(word).map((form) => [...form].join(BRACKETS));
    return UNSPACED.test(word) ? word : `(?<!\\p{L})(?:${written.join("|")})(?!\\p{L})`;
  };
  const tokens = typed.match(/["“”][^"“”]*["“”]|[^\s"“”]+/g) ?? [];
  const prefixed = tokens.find((token) => /^[a-z]+:\S/.test(token));
  if (prefixed) {
    throw new Error(`prefixes such as “${prefixed.split(":")[0]}:” need the server.`);
  }
  const isIn = (/** @type {string[]} */ list, /** @type {string} */ token) => !/^["“”]/.test(token) && list.includes(wordsOf(token).join(" "));
  const [grammar, framing] = index.small_words;
  const grammatical = tokens.filter((token) => !["AND", "OR"].includes(token) && isIn(grammar, token)).length;
  // In a sentence `or` is an operator too, and words such as `mentioned` only frame the question.
  const operators = tokens.map((token) => (token === "or" && grammatical > 1 ? "OR" : token));
  /** @type {(Condition & {typed: string, isSmall: boolean})[]} */
  const all = [];
  for (const [at, token] of tokens.entries()) {
    const [words, id] = [wordsOf(token.replace(ARTICLE, "")), ID.exec(token)?.[1].toLowerCase()];
    if (["AND", "OR", "NOT"].includes(operators[at]) || words.length === 0) {
      continue;
    }
    const patterns = id ? [] : [new RegExp(words.map(pattern).join("[^\\p{L}\\p{N}\\n]*"), "gu")];
    const [ids, last] = [id ? [id] : [], all.at(-1)];
    if (operators[at - 1] === "OR" && last) {
      Object.assign(last, { patterns: [...last.patterns, ...patterns], ids: [...last.ids, ...ids], isSmall: false });
    } else {
      const isNegated = operators[at - 1] === "NOT";
      const isSmall = !isNegated && grammatical > 0 && (isIn(grammar, token) || isIn(framing, token));
      all.push({ patterns, ids, isNegated, isSmall, typed: token });
    }
  }
  const small = all.every((condition) => condition.isSmall) ? [] : all.filter((condition) => condition.isSmall);
  return { conditions: all.filter((condition) => !small.includes(condition)), setAside: small.map((condition) => condition.typed) };
}

/**
 * @param {Entry} record
 * @param {Condition[]} conditions
 * @returns {number} 0 if it does not meet them
 */
function score(record, conditions) {
  const fields = [record.names, record.passages.map(([text]) => text), record.others].map((texts) => fold(texts.join("\n")));
  const weights = [3, 1, 0.6];
  let total = 1;
  for (const { patterns, ids, isNegated } of conditions) {
    const counts = fields.map((text) => patterns.flatMap((pattern) => text.match(pattern) ?? []).length);
    const [isItself, ...isLinked] = [record.id, ...record.links].map((id) => ids.includes(id.toLowerCase()));
    if ([isItself, ...isLinked, ...counts].some(Boolean) === isNegated) {
      return 0;
    }
    total += isItself ? 1000 : 0;
    // Repeats count for less and less, and for less in a long text.
    counts.forEach((count, at) => (total += (weights[at] * count) / (count + 1 + fields[at].length / 1000)));
  }
  return total;
}

/**
 * The records that match, the best first. Evidence is also found by its number.
 * @param {string} typed
 * @param {Condition[]} conditions
 * @param {Entry[]} records
 */
export function find(typed, conditions, records) {
  const wanted = typed.trim();
  /** @param {Entry} record */
  const rank = (record) => {
    if (record.id === `DLP.Evidence.${wanted}`) {
      return Number.MAX_VALUE;
    }
    const found = conditions.length > 0 ? score(record, conditions) : 0;
    // What bears the very name comes before all that mentions it.
    return found > 0 && record.kind === "game" && fold(record.title) === fold(wanted) ? 100 * found : found;
  };
  const ranked = records.map((record) => ({ record, rank: rank(record) })).filter(({ rank }) => rank > 0);
  return ranked.sort((a, b) => b.rank - a.rank).map(({ record }) => record);
}
