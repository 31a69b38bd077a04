// A result in plain words: what it means, and what to change.

const CHECK = "Check what was read against your diagram.";

const BY_STATUS = {
  solved: {
    badge: "Solved",
    tone: "good",
    advice: "Every figure found that fits the CDL gives this answer. It is right only if the CDL says what you meant.",
  },
  relaxed: {
    badge: "Approximate",
    advice: "The givens do not fit together exactly. The answer rests on the statements listed.",
  },
  unchecked: {
    badge: "Not checked",
    advice: "This is a language model's answer, and construction has not confirmed it.",
  },
  underdetermined: {
    title: "More is needed to fix the answer",
    advice:
      "Add what is missing to the question. Numbers, right angles and other marks in the picture count only " +
      "once you type them, as in AB=5 or ∠ABC=90°.",
  },
  ambiguous: {
    title: "More than one answer fits",
    advice: `Add a fact that tells the cases apart, such as which angle is the right one. ${CHECK}`,
  },
  inconsistent: {
    title: "The givens contradict each other",
    advice: `Look for a mistyped number or letter. ${CHECK}`,
  },
  unsupported: {
    title: "Part of the problem was not understood",
    advice: "Reword that part as short facts and one goal: “AB=5, ∠ABC=40°. Find the length of line AC.”",
  },
  timeout: { title: "This took too long", advice: "Leave out the points and facts that the goal does not need." },
  error: { title: "This could not be solved", tone: "bad", advice: "Try again in a moment." },
};

const BY_CODE = {
  0: { title: "The server did not answer", advice: "Check your connection, and that the server is running." },
  401: { title: "This server needs a key", advice: "Enter it under “API key”, then solve again.", terse: true },
  413: { title: "This is too large", advice: "Crop the picture to the diagram, or shorten the text." },
  422: { title: "This could not be read", advice: "" },
  503: { title: "The server is busy", advice: "Try again in a moment.", terse: true },
};

/** `terse` means that the server's own message is for programs, and adds nothing here. */
export function wordsFor(code, status) {
  return { badge: "No answer", tone: "doubt", ...(BY_STATUS[status] ?? BY_STATUS.error), ...BY_CODE[code] };
}

/** 2*sqrt(3)*pi as 2√3·π. */
export function typeset(answer) {
  return answer
    .replace(/sqrt\((\d+)\)(?!\*\*|\^)/g, "√$1")
    .replaceAll("sqrt(", "√(")
    .replace(/\bpi\b/g, "π")
    .replaceAll("**", "^")
    .replace(/(?<![/√^.\d])(\d+)\*(?=[√π(])/g, "$1")
    .replaceAll("*", "·")
    .replaceAll("-", "−");
}

/** The answer with its unit. A result has no unit for an angle, so the goal supplies the degree sign. */
export function answerOf({ answer, unit, cdl }) {
  if (unit) return `${typeset(answer)}${unit === "°" ? "" : " "}${unit}`;
  const angle = /^Value\(MeasureOf(Angle|Arc)\([^()]*\)\)$/.test(cdl?.goal) && /^[\d.]+$/.test(answer);
  return typeset(answer) + (angle ? "°" : "");
}

export function asideOf({ answer, value, choice }) {
  const inexact = value !== null && Number.isNaN(Number(answer)) && !["true", "false"].includes(answer);
  const parts = [
    inexact && `≈ ${Number(value.toPrecision(6))}`,
    choice !== null && `choice ${String.fromCharCode(65 + choice)}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** CDL as `planecdl interpret` prints it. */
export function textOf({ construction, image, text, goal }) {
  const sections = { ConsCDL: construction, ImgCDL: image, TextCDL: text, GoalCDL: goal ? [goal] : [] };
  return Object.entries(sections)
    .filter(([, statements]) => statements.length)
    .map(([title, statements]) => [`${title}:`, ...statements].join("\n  "))
    .join("\n");
}
