// The data, what the page's parts share, and the three pictures. Text from the profile reaches the
// page only through append() and fillText(), never as markup.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const routineIndex = new Map(data.routines.map((routine, index) => [routine.name, index]));

const grouped = (number) => Math.round(number).toLocaleString("en-US");
const percent = (part, whole = data.clocks) => `${(100 * part / (whole || 1)).toFixed(1)}%`;
const themeColor = (name) => getComputedStyle(document.body).getPropertyValue(name);

function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  const {style = {}, ...rest} = properties;
  Object.assign(element, rest);
  Object.assign(element.style, style);
  for (const child of children.flat()) element.append(child);
  return element;
}

const add = (id, ...children) => document.getElementById(id).append(...children);
const note = (text) => make("p", {className: "note"}, text);
const swatch = (background) => make("span", {className: "swatch", style: {background}});
const legend = (entries) => make(
    "div", {className: "legend"},
    entries.map(([color, text]) => make("span", {}, swatch(color), text)));

// Steps of the golden angle keep the dearest routines far apart. The ROM is grey.
function routineColor(index, waiting = false) {
  const rom = ["bios", "dos"].includes(data.routines[index].kind);
  const hue = (28 + index * 137.5) % 360;
  return waiting ? `hsl(${hue} 14% 23%)` : `hsl(${hue} ${rom ? 8 : 72}% 66%)`;
}

// `describe` gets the pointer's place in the element, from 0 to 1.
function withTip(element, describe) {
  const tip = document.getElementById("tip");
  element.onmousemove = (event) => {
    const box = element.getBoundingClientRect();
    const within = (offset, size) => Math.min(Math.max(offset / size, 0), 0.99999);
    tip.textContent = describe(
        within(event.clientX - box.left, box.width), within(event.clientY - box.top, box.height));
    tip.hidden = !tip.textContent;
    tip.style.left = `${Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20)}px`;
    tip.style.top = `${Math.min(event.clientY + 16, innerHeight - tip.offsetHeight)}px`;
  };
  element.onmouseleave = () => {
    tip.hidden = true;
  };
  return element;
}

// ---- Flame graph ----

const FLAME_ROW = 24;
const FLAME_LEAST_SHARE = 0.001;

function layOutFlames() {
  const whole = {routine: "whole run", depth: -1, start: 0, total_clocks: data.clocks};
  const nextStart = [0];
  return [
    whole, ...data.call_tree.map((branch) => {
      const start = nextStart[branch.depth];
      nextStart[branch.depth] += branch.total_clocks;
      nextStart[branch.depth + 1] = start;
      return {...branch, start};
    })
  ];
}

function describeFlame(flame) {
  const total =
      `${flame.routine}\n${grouped(flame.total_clocks)} clocks, ${percent(flame.total_clocks)}`;
  return flame.depth < 0 ?
      total :
      `${total}\nself ${grouped(flame.self_clocks)}, calls ${grouped(flame.calls)}`;
}

function drawFlames(holder, flames, focus) {
  const scale = focus.total_clocks || 1;
  let depth = 0;
  holder.replaceChildren();
  for (const flame of flames) {
    const left = Math.max((flame.start - focus.start) / scale, 0);
    const right = Math.min((flame.start + flame.total_clocks - focus.start) / scale, 1);
    if (right - left < FLAME_LEAST_SHARE) continue;
    depth = Math.max(depth, flame.depth + 2);
    holder.append(withTip(
        make(
            "button", {
              onclick: () => drawFlames(holder, flames, flame),
              style: {
                left: `${100 * left}%`,
                width: `${100 * (right - left)}%`,
                top: `${(flame.depth + 1) * FLAME_ROW}px`,
                background: flame.depth < 0 ? "#c3cad6" :
                                              routineColor(routineIndex.get(flame.routine)),
              },
            },
            flame.routine),
        () => describeFlame(flame)));
  }
  holder.style.height = `${depth * FLAME_ROW}px`;
}

function showFlames() {
  const holder = make("div", {className: "flame"});
  const flames = layOutFlames();
  drawFlames(holder, flames, flames[0]);
  add("flame", holder);
}

// ---- Frame times ----

const CHART = {
  width: 1200,
  height: 674,
  left: 96,
  top: 16,
  bottom: 40,
  mostBars: 550
};

// In a long run each bar stands for several frames, and shows the one with the most work.
function frameBars({count, work_of_each: work}) {
  const size = Math.ceil(count / CHART.mostBars);
  const bars = [];
  for (let frame = 0; frame < count; frame++) {
    const bar = Math.floor(frame / size);
    if (bar === bars.length || work[frame] > work[bars[bar]]) bars[bar] = frame;
  }
  return bars;
}

function drawFrameScale(pen, frames, most, yOf) {
  const refreshes = most / frames.display_frame_clocks;
  const step = refreshes > 1.5 ? Math.ceil(refreshes / 6) : 0.25;
  pen.font = "21px system-ui, sans-serif";
  pen.textAlign = "right";
  pen.fillStyle = themeColor("--faint");
  for (let mark = 0; mark <= refreshes; mark += step) {
    const clocks = mark * frames.display_frame_clocks;
    pen.fillText(
        `${(clocks / data.machine.mhz / 1000).toFixed(refreshes > 6 ? 0 : 1)} ms`, CHART.left - 8,
        yOf(clocks) + 7);
    pen.fillStyle = "#8884";
    pen.fillRect(CHART.left, yOf(clocks), CHART.width, 1);
    pen.fillStyle = themeColor("--faint");
  }
  pen.fillText(`frame ${grouped(frames.count)}`, CHART.width, CHART.height - 8);
  pen.textAlign = "left";
  pen.fillText("frame 1", CHART.left, CHART.height - 8);
  pen.fillStyle = themeColor("--ink");
  pen.fillRect(CHART.left, yOf(frames.display_frame_clocks) - 1, CHART.width, 2);
}

function showFrames() {
  const {frames} = data;
  if (!frames.count) return add("frames", note("The run was shorter than one frame."));
  const canvas = make("canvas", {width: CHART.width, height: CHART.height});
  const pen = canvas.getContext("2d");
  const bars = frameBars(frames);
  const budget = frames.display_frame_clocks;
  const most = Math.max(frames.work.most * 1.3, budget * 1.1);
  const floor = CHART.height - CHART.bottom;
  const yOf = (clocks) => floor - (floor - CHART.top) * Math.min(clocks / most, 1);
  const xOf = (bar) => Math.round(CHART.left + (CHART.width - CHART.left) * bar / bars.length);
  const colors = {
    fits: themeColor("--accent"),
    late: themeColor("--bad"),
    wait: themeColor("--wait")
  };
  bars.forEach((frame, bar) => {
    const work = frames.work_of_each[frame], clocks = frames.clocks_of_each[frame];
    const width = xOf(bar + 1) - xOf(bar) - (bars.length < 80 ? 1 : 0);
    const late = work > budget * 1.01;
    for (const [height, color] of [
             [clocks, colors.wait], [work, late ? colors.late : colors.fits]]) {
      pen.fillStyle = color;
      pen.fillRect(xOf(bar), yOf(height), width, floor - yOf(height));
    }
  });
  drawFrameScale(pen, frames, most, yOf);
  withTip(canvas, (x) => {
    const frame =
        bars[Math.floor((x * CHART.width - CHART.left) / (CHART.width - CHART.left) * bars.length)];
    return frame === undefined ? "" :
                                 `frame ${grouped(frame + 1)}\n` +
            `${grouped(frames.work_of_each[frame])} clocks of work in ${
                                     grouped(frames.clocks_of_each[frame])}`;
  });
  add("frames", note(`${grouped(frames.count)} frames, ${data.titles.pacing[frames.paced_by]}.`),
      canvas, legend([
        [colors.fits, "work"], [colors.late, "work that does not fit"], [colors.wait, "waiting"],
        [themeColor("--ink"), "one frame of the display"]
      ]));
}

// ---- The beam ----

const BEAM_LEGEND_ENTRIES = 8;

function beamSpans({runs, dots, lines}) {
  return runs
      .map(
          ([start, routine, waiting], index) =>
              ({start, end: runs[index + 1]?.[0] ?? dots * lines, routine, waiting}))
      .filter((span) => span.routine >= 0 && span.end > span.start);
}

const spanName = (span) => data.routines[span.routine].name + (span.waiting ? " (waiting)" : "");

function beamLegend(spans, whole) {
  const shares = new Map();
  for (const span of spans) {
    const share = shares.get(spanName(span)) ?? {span, dots: 0};
    share.dots += span.end - span.start;
    shares.set(spanName(span), share);
  }
  return legend([...shares.values()]
                    .sort((a, b) => b.dots - a.dots)
                    .slice(0, BEAM_LEGEND_ENTRIES)
                    .map(
                        ({span, dots}) =>
                            [routineColor(span.routine, span.waiting),
                             `${spanName(span)} ${percent(dots, whole)}`]));
}

function showBeam() {
  const {beam} = data;
  const blankLines = beam.lines - beam.visible_lines;
  const canvas = make("canvas", {width: beam.dots, height: beam.lines});
  const pen = canvas.getContext("2d");
  const spans = beamSpans(beam);
  pen.fillRect(0, 0, beam.dots, beam.lines);
  for (const {start, end, routine, waiting} of spans) {
    pen.fillStyle = routineColor(routine, waiting);
    for (let line = Math.floor(start / beam.dots); line * beam.dots < end; line++)
      pen.fillRect(start - line * beam.dots, line, end - start, 1);
  }
  pen.fillStyle = "#0005";
  pen.fillRect(0, 0, beam.dots, blankLines);
  pen.fillRect(beam.visible_dots, blankLines, beam.dots, beam.lines);
  pen.strokeStyle = "#fff";
  pen.lineWidth = 2;
  pen.strokeRect(0.5, blankLines + 0.5, beam.visible_dots - 1, beam.visible_lines - 1);
  pen.setLineDash([6, 6]);
  pen.strokeRect(-1, -1.5, beam.dots + 2, beam.retrace_line - beam.visible_lines + 1);
  withTip(canvas, (x, y) => {
    const row = Math.floor(y * beam.lines), dot = Math.floor(x * beam.dots);
    const span =
        spans.find(({start, end}) => start <= row * beam.dots + dot && row * beam.dots + dot < end);
    return span ?
        `${spanName(span)}\nscan line ${(row + beam.visible_lines) % beam.lines}, dot ${dot}` :
        "";
  });
  add("beam",
      note(
          `What ran at each place of the beam in frame ${grouped(beam.frame)}. ` +
          "The box is the picture; dashes mark the retrace."),
      canvas, beamLegend(spans, beam.dots * beam.lines));
}
