// The figures, tables and source.
"use strict";

const PART_COLORS = {
  execution: "#5b8def",
  queue: "#a78bfa",
  bus: "#2fb9a5",
  odd: "#f472b6",
  video: "#f59e0b",
  refresh: "#84cc16",
  halted: "#9aa3b2",
  program: "#5b8def",
  retrace_polling: "#9aa3b2",
  idle: "#c3cad6",
  interrupt_handlers: "#f472b6",
  bios: "#f59e0b",
  dos: "#2fb9a5",
};
const FINDINGS_OF_A_KIND = 3;
const MOST_ROWS = 300;

const mean = (sum, count) => !count ? "" :
    sum / count < 1000              ? (sum / count).toFixed(1) :
                                      grouped(sum / count);
const cell = (content, className = "") => make("td", {className}, content);
const row = (...cells) =>
    make("tr", {}, cells.map((item) => item.tagName === "TD" ? item : cell(item)));
const headings = (titles, ...textColumns) => make(
    "thead", {},
    make(
        "tr", {},
        titles.map(
            (title, index) =>
                make("th", {className: textColumns.includes(index) ? "text" : ""}, title))));
const scrolling = (...parts) => make("div", {className: "scroll"}, make("table", {}, parts));

const partsOf = (clocks) => Object.entries(clocks).filter(([, part]) => part > 0);

function bar(clocks, titles) {
  const parts = partsOf(clocks);
  const whole = parts.reduce((sum, [, part]) => sum + part, 0);
  return withTip(
      make(
          "div", {className: "bar"},
          parts.map(([key, part]) => make("span", {
                      style: {width: `${100 * part / whole}%`, background: PART_COLORS[key]},
                    }))),
      () => parts.map(([key, part]) => `${titles[key]}: ${grouped(part)} (${percent(part, whole)})`)
                .join("\n"));
}

// ---- Places in the source ----

const placeKey = (file, line, address) => line ? `${line} ${file}` : address;
const placeName = ({file, line, address}) => line ? `${file}:${line}` : address;
const rowOfPlace = new Map();
{
  let file;
  data.listing.forEach((entry, index) => {
    if (entry.kind === "file") file = entry.text;
    entry.key = entry.kind === "line" ? placeKey(file, entry.line, entry.address) : null;
    rowOfPlace.set(entry.key, index);
  });
}

function link(place, text) {
  const index = rowOfPlace.get(placeKey(place.file, place.line, place.address));
  return index === undefined ? text : make("a", {href: `#row${index}`}, text);
}

// ---- The summary ----

function showHeader() {
  const {machine, frames} = data;
  document.title = `${data.program}: emu13 profile`;
  add("program", data.program);
  add("machine", `${machine.name} at ${machine.mhz} MHz (timing: ${machine.timing})`);
  const figures = [
    [grouped(data.clocks), `clocks in ${data.seconds.toFixed(3)} s`],
    [grouped(data.instructions), "instructions"]
  ];
  if (frames.count) {
    figures.push(
        [
          frames.per_second.toFixed(1),
          frames.paced_by === "none" ? "frames a second have drawing" : "frames a second"
        ],
        [grouped(frames.work.mean), "clocks of work a frame"],
        [grouped(frames.missed_retraces), "missed retraces"]);
  }
  add("figures",
      ...figures.map(
          ([value, title]) =>
              make("div", {className: "figure"}, make("b", {}, value), make("span", {}, title))));
}

function showParts(id) {
  const titles = data.titles[id];
  add(id, bar(data[id], titles),
      scrolling(make(
          "tbody", {},
          partsOf(data[id]).map(
              ([key, part]) =>
                  row(cell([swatch(PART_COLORS[key]), titles[key]], "text wide"), grouped(part),
                      percent(part))))));
}

const withCode = (text) =>
    text.split("`").map((piece, index) => index % 2 ? make("code", {}, piece) : piece);

function showFindings() {
  if (!data.findings.length) add("findings", note("None."));
  for (const [kind, title] of Object.entries(data.titles.findings)) {
    const cards =
        data.findings.filter((finding) => finding.kind === kind)
            .map(
                (finding) => make(
                    "div", {className: "finding"}, make("b", {}, title),
                    link(finding, placeName(finding)), make("p", {}, withCode(finding.message))));
    const rest = cards.splice(FINDINGS_OF_A_KIND);
    add("findings", ...cards);
    if (rest.length)
      add("findings",
          make("details", {}, make("summary", {}, `${rest.length} more of this kind`), rest));
  }
}

function change({before, after, change: amount}, higherIsBetter = false) {
  if (amount === null) return cell("?");
  if (Math.abs(after - before) <= 0.0005 * before) return cell(before === after ? "same" : "0.0%");
  const text = before ? `${after > before ? "+" : ""}${percent(after - before, before)}` : "";
  return cell(text, after > before === higherIsBetter ? "good" : "bad");
}

function showBaseline() {
  const {baseline} = data;
  if (!baseline) return;
  document.getElementById("baseline").hidden = false;
  if (!baseline.same_machine) add("baseline", note("It was made on another machine."));
  if (!baseline.same_program) add("baseline", note("It seems to be of another program."));
  if (!baseline.same_length)
    add("baseline", note("The runs differ in length. ? marks what that alone may explain."));
  const figures =
      [
        ["clocks", "clocks"], ["mean_work", "clocks of work in a frame"],
        ["frames_per_second", "frames a second"],
        baseline.same_length ? ["missed_retraces", "missed retraces"] :
                               ["missed_per_frame", "missed retraces in a frame"]
      ].filter(([key]) => baseline[key])
          .map(([key, title]) => {
            const {before, after} = baseline[key];
            const text = (value) => key.includes("_per_") ? value.toFixed(1) : grouped(value);
            return row(
                cell(title, "text wide"), text(before), text(after),
                change(baseline[key], key === "frames_per_second"));
          });
  const routines = baseline.routines.slice(0, MOST_ROWS)
                       .map(
                           ({name, state, calls, total_clocks: total, call_clocks: each}) => row(
                               cell(["a call of ", make("code", {}, name)], "text"),
                               mean(total.before, calls.before), mean(total.after, calls.after),
                               each ? change(each) : state));
  add("baseline",
      scrolling(headings(["", "before", "after", "change"]), make("tbody", {}, figures, routines)));
}

// ---- Routines ----

function callersOf() {
  const callers = new Map(data.routines.map((routine) => [routine.name, new Map()]));
  for (const call of data.call_graph) {
    const counts = callers.get(call.callee);
    counts.set(call.caller, (counts.get(call.caller) ?? 0) + call.calls);
  }
  return callers;
}

function showRoutines() {
  const callers = callersOf();
  const body = make("tbody");
  const fill = (measure) => body.replaceChildren(
      ...[...data.routines]
          .sort((a, b) => measure(b) - measure(a))
          .slice(0, MOST_ROWS)
          .map(
              (routine) =>
                  row(cell(
                          [
                            swatch(routineColor(routineIndex.get(routine.name))),
                            link(routine, routine.name)
                          ],
                          "text code"),
                      grouped(routine.self_clocks), percent(routine.self_clocks),
                      grouped(routine.total_clocks), percent(routine.total_clocks),
                      grouped(routine.calls), mean(routine.total_clocks, routine.calls),
                      bar(routine.causes, data.titles.causes),
                      cell(
                          [...callers.get(routine.name)]
                              .sort((a, b) => b[1] - a[1])
                              .slice(0, 4)
                              .map(([name, calls]) => `${name} \u00d7${grouped(calls)}`)
                              .join(", "),
                          "text code wide"))));
  const sorter = (title, measure) => make("button", {onclick: () => fill(measure)}, title);
  const bySelf = (routine) => routine.self_clocks;
  fill(bySelf);
  add("routines",
      scrolling(
          headings(
              [
                "routine",
                sorter("self", bySelf),
                "",
                sorter("total", (routine) => routine.total_clocks),
                "",
                sorter("calls", (routine) => routine.calls),
                sorter("a call", (routine) => routine.total_clocks / (routine.calls || 1)),
                "causes",
                "called by",
              ],
              0, 7, 8),
          body));
  if (data.routines.length > MOST_ROWS)
    add("routines", note(`The first ${MOST_ROWS} of ${grouped(data.routines.length)}.`));
  if (data.callers_incomplete)
    add("routines",
        note("There were too many chains of calls to keep apart: some totals are too low."));
}

// ---- Source ----

function sourceRow(entry, index, hottest) {
  const ran = entry.clocks !== undefined, part = entry.kind === "part";
  const costs = !ran ? ["", "", "", "", ""] : [
    entry.in_macro || part ? `(${grouped(entry.clocks)})` : grouped(entry.clocks),
    part ? "" : percent(entry.clocks), grouped(entry.count),
    mean(entry.clocks, entry.count), bar(entry.causes, data.titles.causes)
  ];
  const text = {gap: "\u22ef", label: `${entry.text}:`}[entry.kind] ??
      (entry.line ? "" : "    ") + entry.text;
  const element = row(
      ...costs, cell(String(entry.line || entry.address || ""), "number"), cell(text, "text wide"));
  element.id = `row${index}`;
  element.className = !ran ? "cold" : entry.in_macro ? "macro" : part ? "part" : "";
  if (ran && !part)
    element.style.background =
        `rgb(249 100 40 / ${0.55 * Math.sqrt(Math.min(entry.clocks / hottest, 1))})`;
  return element;
}

function showSource() {
  const hottest = data.listing.reduce((most, entry) => Math.max(most, entry.clocks ?? 0), 1);
  const remarks = new Map();
  for (const finding of data.findings) {
    const key = placeKey(finding.file, finding.line, finding.address);
    remarks.set(key, [...remarks.get(key) ?? [], finding.message]);
  }
  if (data.listing.some((entry) => entry.in_macro))
    add("source", note("Clocks in brackets are inside a macro, and are counted where it is used."));
  if (data.listing.some((entry) => entry.kind === "part")) {
    const box = make("input", {type: "checkbox", id: "parts", checked: true});
    add("source", box, make("label", {htmlFor: "parts"}, " Show the instructions of each line"));
  }
  if (data.lines_left_out)
    add("source",
        note(`${
            grouped(
                data.lines_left_out)} cheaper lines may be left out; --csv and --annotate have all.`));
  let body;
  data.listing.forEach((entry, index) => {
    if (entry.kind === "file") {
      body = make("tbody", {className: "code"});
      add("source", make("h3", {}, entry.text),
          scrolling(headings(["clocks", "", "count", "each", "causes", "line", ""], 4), body));
      return;
    }
    body.append(sourceRow(entry, index, hottest));
    for (const message of remarks.get(entry.key) ?? []) {
      body.append(make(
          "tr", {className: "remark"}, make("td", {colSpan: 6}), cell(withCode(message), "text")));
    }
  });
}

showHeader();
showParts("activities");
showParts("causes");
showFindings();
showBaseline();
showFlames();
showFrames();
showBeam();
showRoutines();
showSource();
