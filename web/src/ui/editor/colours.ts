// Colours for TOML, and for the scripts in its strings.

import { StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import { classHighlighter } from "@lezer/highlight";

/** Strings with operators or calls are scripts too, unless they stand under one of these keys. */
const PROSE_KEYS = /^(name|description|label|include|subtitle)$/;
const SCRIPT_KEYS = /^(do|when|until|points|target|arrives)$/;
const KEYWORDS = /^(let|if|else|repeat|for|in|break|stop|where|and|or|not|true|false)\b/i;
const DICE_OR_NUMBER = /^(\d*d\d[\w!]*|\d[\d_.]*)/;

interface State {
  key: string;
  /** The quotes that end the string that the cursor is in. */
  quotes: string;
  isScript: boolean;
}

function tomlToken(stream: StringStream, state: State): string | null {
  if (stream.sol() && stream.match(/^\[\[?[^\],]+\]\]?(?=\s*(#|$))/)) return "heading";
  if (stream.match(/^#.*/)) return "comment";
  if (stream.match(/^([\p{L}\d_.-]|"[^"]*")+(?=\s*=)/u)) {
    state.key = stream.current().split(".").at(-1) ?? "";
    return "propertyName";
  }
  if (stream.match(/^("""|'''|"|')/)) {
    state.quotes = stream.current();
    const start = stream.string.slice(stream.pos).split(state.quotes)[0] ?? "";
    const looksLikeScript = state.quotes.length > 1 || /[<>=(]/.test(start);
    state.isScript = SCRIPT_KEYS.test(state.key) || (looksLikeScript && !PROSE_KEYS.test(state.key));
    return "string";
  }
  if (stream.match(/^(true|false)\b/)) return "keyword";
  if (stream.match(/^[+-]?\d[\d_.]*/)) return "number";
  stream.next();
  return null;
}

function stringToken(stream: StringStream, state: State): string | null {
  if (stream.match(state.quotes)) {
    state.quotes = "";
    return "string";
  }
  if (state.quotes.startsWith('"') && stream.match(/^\\./)) return "string";
  if (state.isScript) {
    if (state.quotes.length > 1 && stream.match(/^#(?:(?!"""|''').)*/)) return "comment";
    if (stream.match(KEYWORDS)) return "keyword";
    if (stream.match(DICE_OR_NUMBER)) return "number";
    if (stream.match(/^[\p{L}_][\p{L}\d_]*/u)) return stream.peek() === "(" ? "macroName" : "variableName";
  }
  stream.next();
  return state.isScript ? null : "string";
}

const language = StreamLanguage.define<State>({
  startState: () => ({ key: "", quotes: "", isScript: false }),
  token(stream, state) {
    // An unclosed string ends with its line.
    if (stream.sol() && state.quotes.length === 1) state.quotes = "";
    return state.quotes ? stringToken(stream, state) : tomlToken(stream, state);
  },
  languageData: { commentTokens: { line: "#" } },
});

export const colours = [language, syntaxHighlighting(classHighlighter)];
