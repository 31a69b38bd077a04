// Puts a result on the page. Outside text goes in as text alone, and SVG only through <img>, which runs no script.

import { answerOf, asideOf, wordsFor } from "./words.js";

export const $ = (id) => document.getElementById(id);

export function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}

export function showBlob(image, blob) {
  URL.revokeObjectURL(image.src);
  if (blob) image.src = URL.createObjectURL(blob);
  else image.removeAttribute("src");
}

export function showVerdict({ code, result }) {
  const words = wordsFor(code, result.status);
  const answered = result.answer != null;
  const message = (!words.terse && result.message) || "";
  const unread = (result.unread ?? []).map((clause) => `Not read: ${clause}`);
  const givens = (result.givens ?? []).filter((given) => !message.includes(given));
  $("welcome").hidden = true;
  $("verdict").hidden = false;
  $("verdict").dataset.tone = words.tone;
  $("verdict").classList.toggle("answered", answered);
  $("badge").textContent = words.badge;
  $("credit").textContent = code === 200 ? creditOf(result) : "";
  $("answer").textContent = answered ? answerOf(result) : words.title;
  $("aside").textContent = answered ? asideOf(result) : "";
  $("message").textContent = message.replace(/^./, (first) => first.toUpperCase());
  const quoted = [...givens, ...(result.status === "unsupported" && unread.length === 1 ? [] : unread)];
  $("quoted").replaceChildren(...quoted.map((textContent) => element("li", { textContent })));
  $("advice").textContent = words.advice;
  $("reasoning-box").hidden = !result.reasoning;
  $("reasoning").textContent = result.reasoning ?? "";
}

function creditOf({ interpreter, solver, seconds }) {
  const time = seconds < 1 ? `${Math.ceil(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`;
  return [interpreter && `${interpreter} reader`, solver && `${solver} solver`, seconds && time]
    .filter(Boolean)
    .join(" · ");
}

export function showOverlay(png) {
  $("overlay-box").hidden = !png;
  if (png) $("overlay").src = `data:image/png;base64,${png}`;
  hideEmptyRow();
}

export function showFigure({ figure, status }) {
  $("figure-box").hidden = !figure;
  $("figure-box").classList.remove("stale");
  $("figure-title").textContent = status === "solved" ? "Built to scale" : "One figure that fits";
  if (figure) $("download").href = $("figure").src = `data:image/svg+xml,${encodeURIComponent(figure)}`;
  hideEmptyRow();
}

/** Hiding the figure in the middle of an edit would move the editor from under the cursor. */
export function fadeFigure() {
  $("figure-box").classList.add("stale");
  $("figure-title").textContent = "Before this edit";
}

function hideEmptyRow() {
  $("pictures").hidden = $("overlay-box").hidden && $("figure-box").hidden;
}

/** The verdict may be off the screen while the CDL is edited, so it is repeated under the editor. */
export function showUnderEditor(reply) {
  const { code, result } = reply ?? {};
  const outcome = reply && (result.answer != null ? `Answer: ${answerOf(result)}` : result.message);
  $("cdl-outcome").textContent = outcome ?? "";
  $("cdl").setAttribute("aria-invalid", code === 422);
}
