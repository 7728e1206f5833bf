// Makes a textarea fit for source: numbered lines, indentation and the Tab key.
/* exported typing */
"use strict";

const typing = (() => {
  const OPENS_BLOCK = /[:{[(]\s*$/;
  const CLOSERS = { "{": "}", "[": "]", "(": ")" };

  // replace edits as typing does, so that undo still works. Setting the value would forget every earlier step.
  function replace(box, start, end, text) {
    box.setSelectionRange(start, end);
    if (start === end && text === "") return;
    document.execCommand(text === "" ? "delete" : "insertText", false, text);
  }

  const lineStart = (box, at) => (at === 0 ? 0 : box.value.lastIndexOf("\n", at - 1) + 1);
  const beforeCaret = (box) => box.value.slice(lineStart(box, box.selectionStart), box.selectionStart);

  // One level is what the first indented line has, unless that is the middle of a comment.
  function oneLevel(box) {
    return box.value.match(/^(\t| {2,4}(?! ))(?=\s*[^\s*])/m)?.[1] ?? "    ";
  }

  function outdented(line, level) {
    return line.startsWith("\t") ? line.slice(1) : line.replace(new RegExp(`^ {1,${Math.max(level.length, 2)}}`), "");
  }

  // shiftLines indents or outdents each line that the selection touches.
  function shiftLines(box, outwards) {
    const level = oneLevel(box);
    const { selectionStart, selectionEnd } = box;
    const isCaret = selectionStart === selectionEnd;
    const start = lineStart(box, selectionStart);
    const lastChosen = isCaret ? selectionEnd : selectionEnd - 1;
    const end = `${box.value}\n`.indexOf("\n", lastChosen);
    const before = box.value.slice(start, end);
    const shift = (line) => (outwards ? outdented(line, level) : line && level + line);
    const after = before.split("\n").map(shift).join("\n");
    if (after === before) return;
    replace(box, start, end, after);
    if (isCaret) {
      const caret = Math.max(start, selectionStart + after.length - before.length);
      box.setSelectionRange(caret, caret);
    } else {
      box.setSelectionRange(start, start + after.length);
    }
  }

  function tab(box, outwards) {
    const chosen = box.value.slice(box.selectionStart, box.selectionEnd);
    if (outwards || chosen.includes("\n")) {
      shiftLines(box, outwards);
    } else {
      replace(box, box.selectionStart, box.selectionEnd, oneLevel(box));
    }
  }

  // newLine keeps the indentation, and adds a level after a line that opens a block.
  function newLine(box) {
    const line = beforeCaret(box);
    const margin = line.match(/^[ \t]*/)[0];
    const opening = `\n${margin}${OPENS_BLOCK.test(line) ? oneLevel(box) : ""}`;
    const closer = CLOSERS[line.at(-1)];
    const isBetweenBrackets = closer !== undefined && box.value[box.selectionEnd] === closer;
    const caret = box.selectionStart + opening.length;
    replace(box, box.selectionStart, box.selectionEnd, isBetweenBrackets ? `${opening}\n${margin}` : opening);
    box.setSelectionRange(caret, caret);
  }

  // dropLevel takes one level from a line that has nothing else before the caret, and says whether it did.
  function dropLevel(box, andType) {
    const line = beforeCaret(box);
    if (box.selectionStart !== box.selectionEnd || !/^[ \t]+$/.test(line)) return false;
    const level = oneLevel(box);
    const length = line.endsWith(level) ? level.length : 1;
    replace(box, box.selectionStart - length, box.selectionStart, andType);
    return true;
  }

  // handleKey says whether it has dealt with the key.
  function handleKey(box, event) {
    if (event.isComposing || event.metaKey || (event.key !== "}" && (event.ctrlKey || event.altKey))) return false;
    switch (event.key) {
      case "Tab":
        tab(box, event.shiftKey);
        return true;
      case "Enter":
        newLine(box);
        return true;
      case "Backspace":
        return dropLevel(box, "");
      case "}":
        return dropLevel(box, "}");
      default:
        return false;
    }
  }

  function numberLines(box) {
    const gutter = document.createElement("div");
    gutter.className = "gutter";
    gutter.setAttribute("aria-hidden", "true");
    box.before(gutter);
    let numbered = 0;
    const update = () => {
      const count = box.value.split("\n").length;
      if (count !== numbered) gutter.textContent = Array.from({ length: count }, (_, i) => i + 1).join("\n");
      numbered = count;
      gutter.scrollTop = box.scrollTop;
    };
    box.addEventListener("input", update);
    box.addEventListener("scroll", update);
    update();
  }

  function assist(box) {
    numberLines(box);
    box.setAttribute("aria-describedby", "keys");
    // Tab moves on after Escape, and until the user has done something in the box. So the keyboard is never trapped.
    let tabLeaves = true;
    box.addEventListener("blur", () => (tabLeaves = true));
    box.addEventListener("pointerup", () => (tabLeaves = false));
    box.addEventListener("keydown", (event) => {
      if (event.key === "Shift" || (event.key === "Tab" && tabLeaves)) return;
      tabLeaves = event.key === "Escape";
      if (handleKey(box, event)) event.preventDefault();
    });
  }

  // showLine selects a line, counted from 1, and brings it into view.
  function showLine(box, number) {
    const lines = box.value.split("\n");
    const index = Math.max(0, Math.min(number, lines.length) - 1);
    const start = lines.slice(0, index).reduce((sum, line) => sum + line.length + 1, 0);
    box.focus({ preventScroll: true });
    box.setSelectionRange(start, start + lines[index].length);
    box.scrollTop = index * parseFloat(getComputedStyle(box).lineHeight) - box.clientHeight / 2;
    box.scrollIntoView({ block: "center" });
  }

  return { assist, showLine };
})();
