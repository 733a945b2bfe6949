"use strict";

const viewers = new Map();

function makeViewer(section) {
  const { frames, pictures, name, options } = JSON.parse(section.querySelector("script").textContent);
  const part = (selector) => section.querySelector(selector);
  const slider = part("input");
  const source = (at) => `data:image/jpeg;base64,${pictures[at]}`;
  let event;

  function show(wanted) {
    const at = Math.min(Math.max(wanted, 0), frames.length - 1);
    const [frame, hours, stage, raw, reason, x] = frames[at];
    slider.value = at;
    part(".screen img").hidden = !pictures[at];
    if (pictures[at]) part(".screen img").src = source(at);
    part(".absent").textContent = reason ?? (pictures[at] ? "" : "no picture was kept");
    const count = stage ? `stage ${stage}${raw === stage ? "" : ` (network: ${raw})`}` : "not counted";
    const time = hours === null ? [] : [`${hours.toFixed(2)} h`];
    part(".readout").textContent = [`Frame ${frame}`, ...time, count].join(" · ");
    for (const end of ["x1", "x2"]) part(".cursor").setAttribute(end, x);
    if (!name) return;
    part(".chosen").textContent = event;
    const [what, how] = [`${name} ${event}`, `--frame ${frame} ${options}`];
    // After "--", a name that begins with a dash is no option.
    const words = /^'?-/.test(name) ? `${how} -- ${what}` : `${what} ${how}`;
    part(".command").textContent = `edgecount correct ${words}`;
  }

  function press(button) {
    event = button.dataset.event;
    for (const jump of section.querySelectorAll(".jumps button")) {
      jump.setAttribute("aria-pressed", jump.dataset.event === event);
    }
    show(Number(button.dataset.at ?? slider.value));
  }

  for (const button of section.querySelectorAll("button")) {
    button.addEventListener("click", () => press(button));
    const picture = button.querySelector("img");
    if (picture && pictures[button.dataset.at]) picture.src = source(button.dataset.at);
  }
  slider.addEventListener("input", () => show(Number(slider.value)));
  part("svg").addEventListener("click", (click) => {
    const toChart = part("svg").getScreenCTM().inverse();
    const { x } = new DOMPoint(click.clientX, click.clientY).matrixTransform(toChart);
    const after = frames.findIndex((frame) => frame[5] >= x);
    show(after < 0 ? frames.length : after);
  });
  press(part(".jumps [data-at]") ?? part(".jumps button"));

  return (key) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key.key];
    const jump = /^\d$/.test(key.key) && part(`.jumps [data-event="t${key.key}"]`);
    if (step) show(Number(slider.value) + step * (key.shiftKey ? 10 : 1));
    else if (jump) press(jump);
    else return;
    key.preventDefault();
  };
}

// Keys go to the embryo that has the focus, unless it has been scrolled out of sight.
function sectionInUse() {
  const inSight = (section) => {
    const { top, bottom } = section.querySelector(".viewer").getBoundingClientRect();
    return Math.min(bottom, innerHeight) - Math.max(top, 0);
  };
  const focused = document.activeElement.closest(".embryo");
  if (viewers.has(focused) && inSight(focused) > 0) return focused;
  return [...viewers.keys()].sort((one, other) => inSight(other) - inSight(one))[0];
}

for (const section of document.querySelectorAll(".embryo")) {
  if (section.querySelector(".viewer")) viewers.set(section, makeViewer(section));
}
document.addEventListener("keydown", (key) => {
  if (!(key.altKey || key.ctrlKey || key.metaKey)) viewers.get(sectionInUse())?.(key);
});
