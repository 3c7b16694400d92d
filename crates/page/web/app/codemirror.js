// The part of CodeMirror that the editor uses. `npm run bundle` makes vendor/codemirror.js of it.

export { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
export { isolateHistory, undo } from "@codemirror/commands";
export { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
export { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
export { c, cpp, java, kotlin } from "@codemirror/legacy-modes/mode/clike";
export { go } from "@codemirror/legacy-modes/mode/go";
export { javascript, typescript } from "@codemirror/legacy-modes/mode/javascript";
export { python } from "@codemirror/legacy-modes/mode/python";
export { rust } from "@codemirror/legacy-modes/mode/rust";
export { Compartment, EditorState, StateEffect, StateField } from "@codemirror/state";
export { Decoration, EditorView, WidgetType, keymap } from "@codemirror/view";
export { lineNumbers, placeholder } from "@codemirror/view";
export { classHighlighter } from "@lezer/highlight";
