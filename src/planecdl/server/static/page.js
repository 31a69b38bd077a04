// What the controls do.

import { $, element, fadeFigure, showBlob, showFigure, showOverlay, showUnderEditor, showVerdict } from "./view.js";
import { textOf } from "./words.js";

const TYPING_PAUSE = 450;
const LARGE_FILE = 4e6;
const LONGEST_SIDE = 2400;

let picture = null; // a promise of the file to send
let asRead = null; // the reply for the picture and question, before any edits
let pending = new AbortController();
let typing;

/** Only the latest request may change the page. */
function supersede() {
  clearTimeout(typing);
  pending.abort();
  $("output").classList.remove("working");
  $("solve").textContent = "Solve";
  pending = new AbortController();
  return pending.signal;
}

/** The server's reply, or null where a later request has taken this one's place. */
async function ask(fields) {
  const signal = supersede();
  $("output").classList.add("working");
  $("solve").textContent = "Solving…";
  const body = new FormData();
  for (const [name, value] of Object.entries({ ...fields, figure: true })) if (value) body.append(name, await value);
  for (const line of $("choices").value.split("\n")) body.append("choices", line.trim());
  const key = $("key").value.trim().replace(/[^ -~]/g, "?"); // a header cannot hold other characters
  const reply = { code: 0, result: { status: "error" } };
  try {
    const headers = key ? { Authorization: `Bearer ${key}` } : {};
    const response = await fetch("v1/solve", { method: "POST", body, headers, signal });
    reply.code = response.status;
    reply.result = await response.json();
  } catch {
    // There was no reply, or a proxy's own page. The code says which.
  }
  if (signal.aborted) return null;
  supersede();
  if (reply.code === 401) {
    $("key-box").hidden = false;
    $("key").focus();
  }
  return reply;
}

async function solveProblem() {
  const question = $("question").value.trim();
  if (!question && !picture && $("cdl").value.trim()) return solveCdl();
  if (!question) {
    $("question").setCustomValidity("Type the question: the values that are given, and what to find.");
    return $("question").reportValidity();
  }
  const reply = await ask({ image: picture, question, overlay: true });
  if (!reply) return;
  asRead = reply;
  showAsRead();
  if (reply.code !== 401) $("verdict").scrollIntoView({ block: "nearest" });
}

function showAsRead() {
  const { result } = asRead;
  showVerdict(asRead);
  showOverlay(result.overlay);
  showFigure(result);
  showUnderEditor(null);
  // The clauses stay in sight as comments, since the CDL alone is solved once it is edited.
  const unread = (result.unread ?? []).map((clause) => `\n# Not read: ${clause.replace(/\s+/g, " ")}`);
  $("cdl").value = result.cdl ? textOf(result.cdl) + unread.join("") : "";
  $("restore").hidden = true;
  fitEditor();
}

async function solveCdl() {
  const cdl = $("cdl").value;
  if (!cdl.trim()) return clearResult();
  const reply = await ask({ cdl });
  if (!reply) return;
  showOverlay(asRead?.result.overlay);
  showVerdict(reply);
  if (reply.result.figure) showFigure(reply.result);
  else fadeFigure();
  showUnderEditor(reply);
}

function clearResult() {
  supersede();
  showOverlay(null);
  showFigure({});
  $("verdict").hidden = true;
  $("welcome").hidden = false;
  showUnderEditor(null);
}

function fitEditor() {
  $("cdl").rows = Math.min(24, Math.max(5, $("cdl").value.split("\n").length));
}

/** A phone's photo is shrunk first, since the server would shrink it anyway. */
async function shrunk(file) {
  if (file.size < LARGE_FILE) return file;
  try {
    const bitmap = await createImageBitmap(file);
    const zoom = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
    const canvas = new OffscreenCanvas(Math.ceil(bitmap.width * zoom), Math.ceil(bitmap.height * zoom));
    canvas.getContext("2d").drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    return await canvas.convertToBlob({ type: file.type === "image/jpeg" ? file.type : "image/png" });
  } catch {
    return file; // the server says what is wrong with it
  }
}

/** An answer never stays beside a picture that it does not belong to. */
function setPicture(file) {
  picture = file && shrunk(file);
  showBlob($("preview"), file);
  $("preview").hidden = $("remove").hidden = !file;
  $("invitation").hidden = Boolean(file);
  if (!asRead) return supersede();
  asRead = null;
  $("cdl").value = "";
  $("restore").hidden = true;
  fitEditor();
  clearResult();
}

function takeFile(file) {
  if (!file) return;
  setPicture(file);
  $("question").focus();
}

async function showExamples() {
  for (const example of await (await fetch("static/examples/examples.json")).json()) {
    const source = `static/examples/${example.image}`;
    const button = element("button", { type: "button" });
    button.append(element("img", { src: source, alt: "" }), example.name);
    button.onclick = async () => {
      const signal = supersede();
      const file = await (await fetch(source)).blob();
      if (signal.aborted) return;
      setPicture(file);
      $("question").value = example.question;
      $("question").setCustomValidity("");
      $("choices").value = (example.choices ?? []).join("\n");
      $("choice-box").open = Boolean(example.choices);
      solveProblem();
    };
    $("examples").append(button);
  }
}

$("problem").onsubmit = (event) => {
  event.preventDefault();
  solveProblem();
};
$("question").oninput = () => $("question").setCustomValidity("");
$("question").onkeydown = (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  solveProblem();
};
for (const sign of $("signs").children) {
  sign.onclick = () => {
    const field = $("question");
    field.setRangeText(sign.textContent, field.selectionStart, field.selectionEnd, "end");
    field.setCustomValidity("");
    field.focus();
  };
}

$("cdl").oninput = () => {
  supersede();
  fitEditor();
  $("restore").hidden = !asRead?.result.cdl;
  typing = setTimeout(solveCdl, TYPING_PAUSE);
};
$("restore").onclick = () => {
  supersede();
  showAsRead();
  $("cdl").focus();
};

$("drop").onclick = () => $("file").click();
$("photograph").onclick = () => $("camera").click();
$("remove").onclick = () => {
  setPicture(null);
  $("drop").focus();
};
for (const input of [$("file"), $("camera")]) {
  input.onchange = () => {
    takeFile(input.files[0]);
    input.value = ""; // so that the same file can be chosen again
  };
}
document.addEventListener("paste", (event) => {
  // Word processors put a picture of copied text beside the text itself.
  const isText = event.target.matches?.("textarea, input") && event.clipboardData.getData("text/plain");
  if (!isText) takeFile(event.clipboardData.files[0]);
});
for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", name === "dragover");
    if (name === "drop") takeFile(event.dataTransfer.files[0]);
  });
}

showExamples();
fetch("health")
  .then((response) => response.json())
  .then(({ interpreter }) => ($("values").hidden = interpreter === "vlm")); // a VLM reads values too
