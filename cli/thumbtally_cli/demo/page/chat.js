// A host page. One element in `turnView`, with the answer's ticket, is all that it takes to add the thumbs.

const SAVED_AS = "sample-chat";
const [thread, problem, suggested, regenerate, newChat] = ["thread", "problem", "suggestions", "regenerate", "new-chat"]
  .map((id) => document.getElementById(id));
const form = document.querySelector("form");

const emptyChat = () => ({ conversation: `chat-${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 6)}`, turns: [] });
const saved = JSON.parse(sessionStorage.getItem(SAVED_AS));
let chat = saved ?? emptyChat();
let suggestions = [];
let asking = false;

async function post(path, body) {
  const response = await fetch(path, { method: "POST", body: JSON.stringify(body), signal: AbortSignal.timeout(20_000) })
    .catch(() => Promise.reject(new Error("The server does not answer. Is it running?")));
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function turnView(turn) {
  const rating = element("thumbtally-rating", {});
  rating.setAttribute("ticket", turn.ticket ?? "");
  const answer = element("div", { className: "answer" }, element("p", {}, turn.answer), rating);
  return element("div", { className: "turn" }, element("p", { className: "question" }, turn.question), answer);
}

// An answer can come between the two clicks of a double click, and put another button under the pointer.
const onFirstClick = (action) => (event) => event.detail < 2 && action();

function showControls() {
  const unasked = suggestions.filter((text) => !chat.turns.some((turn) => turn.question === text));
  const buttons = unasked.slice(0, 3).map((text) => element("button", { onclick: onFirstClick(() => ask(text)) }, text));
  const hadFocus = suggested.contains(document.activeElement);
  suggested.replaceChildren(...buttons);
  if (hadFocus) (buttons[0] ?? form.elements.text).focus();
  regenerate.hidden = !chat.turns.length;
}

function keep(next) {
  chat = next;
  sessionStorage.setItem(SAVED_AS, JSON.stringify(chat));
  problem.textContent = "";
  showControls();
}

async function ask(text, replaced) {
  if (asking) return;
  asking = true;
  const { conversation } = chat;
  const turns = chat.turns.filter((turn) => turn !== replaced);
  try {
    const answered = await post("/demo/messages", { conversation, turns, text, insteadOf: replaced?.answer });
    if (conversation !== chat.conversation) return;
    keep({ conversation, turns: answered });
    if (replaced) thread.lastElementChild.remove();
    thread.querySelectorAll("thumbtally-rating").forEach((rating, at) => rating.setAttribute("ticket", answered[at].ticket));
    thread.append(turnView(answered.at(-1)));
    if (form.elements.text.value === text) form.reset();
    form.scrollIntoView();
  } catch (error) {
    problem.textContent = `That was not sent. ${error.message}`;
  } finally {
    asking = false;
  }
}

form.onsubmit = (event) => {
  event.preventDefault();
  if (form.elements.text.value.trim()) return ask(form.elements.text.value);
  form.reset();
  form.reportValidity();
};
thread.addEventListener("thumbtally-error", ({ detail }) => {
  if (detail.error.status === 401) problem.textContent = "The server no longer takes this chat's tickets. Ask a question to get new ones.";
});
regenerate.onclick = onFirstClick(() => ask(chat.turns.at(-1).question, chat.turns.at(-1)));
newChat.onclick = () => {
  keep(emptyChat());
  thread.replaceChildren();
  form.elements.text.focus();
};

thread.append(...chat.turns.map(turnView));
suggestions = await (await fetch("/demo/suggestions")).json();
showControls();
if (!saved) ask(suggestions[0]);
