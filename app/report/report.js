// The replay. app/playback.c writes the tracks, and app/report_replay.c the still that this moves.
const SLOW = 0.3; // Metres a second.
const player = document.querySelector("#player");
const [slider, button, pace] = ["#time", "#play", "#pace"].map((id) => player.querySelector(id));

// A stay is one person's time on one storey.
function readStays(text) {
  let at = 0;
  const whole = () => {
    for (let value = 0, scale = 1; ; scale *= 32) {
      const code = text.charCodeAt(at++) - 63;
      value += (code & 31) * scale;
      if (!(code >= 32)) return value;
    }
  };
  const signed = (value) => (value % 2 ? -(value + 1) / 2 : value / 2);
  const stays = [];
  while (at < text.length) {
    const [storey, first, length] = [whole(), whole(), whole()];
    const points = new Int32Array(2 * length);
    for (let i = 0; i < points.length; i++) points[i] = (points[i - 2] ?? 0) + signed(whole());
    stays.push({ storey, first, length, points });
  }
  return stays;
}

const runs = [...player.querySelectorAll("template")].map(({ dataset }) => ({
  interval: Number(dataset.interval),
  frames: Number(dataset.frames),
  ends: dataset.ends === "1",
  stays: readStays(dataset.tracks),
}));

function draw(group, time) {
  const run = runs[group.dataset.run];
  const storey = Number(group.dataset.storey);
  const slowStep = (SLOW * run.interval) / player.dataset.unit;
  // Those who never left stay in sight after the end.
  const frame = Math.min(time / run.interval, run.ends ? Infinity : run.frames - 1);
  const index = Math.floor(frame + 1e-6);
  const paths = ["", ""];
  for (const { storey: own, first, length, points } of run.stays) {
    const i = index - first;
    if (own !== storey || i < 0 || i >= length) continue;
    const from = 2 * Math.max(Math.min(i, length - 2), 0);
    const to = Math.min(from + 2, 2 * length - 2);
    const [dx, dy] = [points[to] - points[from], points[to + 1] - points[from + 1]];
    const part = i + 1 < length ? frame - index : 0;
    const [x, y] = [points[2 * i] + part * dx, points[2 * i + 1] + part * dy];
    paths[Number(Math.hypot(dx, dy) < slowStep)] += `M${x.toFixed(1)} ${y.toFixed(1)}h0`;
  }
  paths.forEach((path, i) => group.children[i].setAttribute("d", path));
}

function show(time) {
  slider.value = time;
  const seconds = String(Math.floor(time % 60)).padStart(2, "0");
  player.querySelector("#clock").value = `${Math.floor(time / 60)}:${seconds}`;
  player.querySelector("#moment").textContent = time.toFixed(1);
  for (const group of player.querySelectorAll(".people")) draw(group, time);
}

let request = 0;

function pause() {
  cancelAnimationFrame(request);
  request = 0;
  button.textContent = "Play";
}

function play() {
  const end = Number(slider.max);
  let time = slider.valueAsNumber >= end ? 0 : slider.valueAsNumber;
  let before;
  const advance = (now) => {
    // A hidden page gets no frames, and should not leap ahead when it is back.
    time = Math.min(time + (Math.min(now - (before ?? now), 250) / 1000) * pace.value, end);
    before = now;
    show(time);
    if (time < end) request = requestAnimationFrame(advance);
    else pause();
  };
  request = requestAnimationFrame(advance);
  button.textContent = "Pause";
}

button.addEventListener("click", () => (request ? pause() : play()));
slider.addEventListener("input", () => {
  pause();
  show(slider.valueAsNumber);
});
addEventListener("beforeprint", pause);
player.querySelector(".controls").hidden = false;
show(slider.valueAsNumber);
