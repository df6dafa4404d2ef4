// Requests to the server, with this viewer's name and the token if it needs one.

// A name outlasts a reload, so that it takes no second place. It is out of storage while it is in
// use, because a duplicated tab copies that.
const viewer = sessionStorage.getItem("viewer") ?? crypto.getRandomValues(new Uint32Array(3)).join("-");
sessionStorage.removeItem("viewer");
addEventListener("pagehide", () => sessionStorage.setItem("viewer", viewer));
addEventListener("pageshow", () => sessionStorage.removeItem("viewer"));

// Browsers never send a link's fragment, and it is wiped so as not to stay in the address bar.
if (location.hash.startsWith("#token=")) {
  keepToken(location.hash.slice("#token=".length));
  history.replaceState(null, "", location.pathname);
}

function keepToken(token) {
  sessionStorage.setItem("token", token.replace(/[^!-~]/g, ""));
}

/** An element with these properties and children. Strings become text, never markup. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const sleep = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

let asking = null;

function askForToken(wasWrong) {
  return (asking ??= new Promise((done) => {
    const input = element("input", { type: "password", autocomplete: "off" });
    const button = element("button", { className: "primary" }, "Watch");
    const prompt = wasWrong ? "That token is wrong. Try again" : "This server needs its token";
    const dialog = element("dialog", { className: "token" }, element("label", {}, prompt, input), button);
    button.onclick = () => dialog.close();
    input.onkeydown = (event) => event.key === "Enter" && dialog.close();
    dialog.onclose = () => {
      keepToken(input.value);
      dialog.remove();
      asking = null;
      done();
    };
    document.body.append(dialog);
    dialog.showModal();
  }));
}

/** GETs a path, or POSTs `body` as JSON. A refusal throws the server's message, with its `status`. */
export async function request(path, body) {
  for (;;) {
    const token = sessionStorage.getItem("token");
    const headers = { "Throng-Viewer": viewer };
    if (token) headers.Authorization = `Bearer ${token}`;
    if (body) headers["Content-Type"] = "application/json";
    const response = await fetch(path, { method: body ? "POST" : "GET", headers, body: JSON.stringify(body) })
      .catch(() => Promise.reject(new Error("the server does not answer")));
    if (response.ok) return response;
    const { error } = await response.json().catch(() => ({ error: response.statusText }));
    if (response.status !== 401) throw Object.assign(new Error(error), { status: response.status });
    if (token === sessionStorage.getItem("token")) await askForToken(Boolean(token));
  }
}

/** The same, for a reply that is JSON. */
export const call = async (path, body) => (await request(path, body)).json();

/** What all viewers share. It fires "state" when `state` is fresh, and "trouble" when it cannot be. */
class Run extends EventTarget {
  state = null;
  #commands = 0;

  /** Sends a command, such as {do: "pause"}. */
  async control(command) {
    this.#commands++;
    const state = await call("/control", command);
    this.#commands++;
    this.#take(state);
  }

  async refresh() {
    const commands = this.#commands;
    const state = await call("/state");
    if (commands === this.#commands) this.#take(state); // Otherwise it may be the older.
  }

  async watch() {
    for (;;) {
      try {
        if (!document.hidden) await this.refresh();
        await sleep(250);
      } catch (error) {
        this.dispatchEvent(new CustomEvent("trouble", { detail: error }));
        await sleep(1000);
      }
    }
  }

  #take(state) {
    this.state = state;
    this.dispatchEvent(new Event("state"));
  }
}

export const run = new Run();
run.watch();
