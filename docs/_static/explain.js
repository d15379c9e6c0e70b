// `hipguide explain`, for the browser. Its rules and limits come from `hipguide explain --rules`;
// its three parts follow log_cleaner.cpp, search.cpp and ranking.cpp in src/explain.
"use strict";

const hipguideExplain = (() => {
  const WRAP_MARK = "\x01";
  const JSON_VALUE = /(?:^|^\[|":|=) *"/;
  const ESCAPES = { n: "\n", r: "\r", t: "\t" };
  const TERMINAL_SEQUENCE = /\x1b(?:\[[0-?]*[@-~]?|\][^\x07\x1b]*\x07?|\(.?|\\)/g;
  const PASTED_COLOUR = /(?:\^\[|\\033|\\x1b|\\u001b|\\e|ESC)?\[[0-9;]+m/g;
  const INVISIBLE = /[\x00-\x1f\x7f-\x9f\u200b-\u200f\u241b\ufeff-\uffff]/g;
  const encoder = new TextEncoder();
  const bytesIn = (text) => encoder.encode(text).length;

  function unescapeJson(line) {
    const start = line.search(JSON_VALUE);
    if (start < 0) return line;
    const decode = (_, letter, hex) => {
      if (letter) return ESCAPES[letter] ?? letter;
      return /^d[89a-f]/i.test(hex) ? "" : String.fromCharCode(parseInt(hex, 16));
    };
    const value = line.slice(start).replace(/\\(?:([nrt"'/\\])|u([0-9a-fA-F]{4}))/g, decode);
    return line.slice(0, start) + value;
  }

  function visibleText(line) {
    return line
      .replace(TERMINAL_SEQUENCE, "")
      .replace(/[\t\u00a0\u2500-\u259f]/g, " ")
      .replace(/[\u2018\u2019]/g, "'")
      .replace(/[\u201c\u201d]/g, '"')
      .replace(INVISIBLE, "");
  }

  function cleanLines(rules, log) {
    const prefix = new RegExp(rules.line_prefix);
    const lines = [];
    let lastWidth = 0;
    const addPiece = (raw, number, wasCut) => {
      const piece = raw.replace(PASTED_COLOUR, "");
      let text = piece.replace(/ +/g, " ").replace(/^ | $/g, "");
      if (!wasCut) text = text.replace(prefix, "");
      if (!text) return;
      const reach = lastWidth + 1 + bytesIn(text.split(" ", 1)[0]);
      const mayContinue = wasCut || reach > Math.max(bytesIn(text), rules.narrowest_wrap);
      lines.push({ text, number, mayContinue });
      lastWidth = bytesIn(piece);
    };
    log.split("\n").forEach((physical, index) => {
      for (const line of unescapeJson(physical).split(/[\r\n]/).map(visibleText)) {
        for (let at = 0; at < line.length; at += rules.longest_piece) {
          addPiece(line.slice(at, at + rules.longest_piece), index + 1, at > 0);
        }
      }
    });
    return lines;
  }

  // For each line, itself and the lines that may continue it.
  function windowsOf(rules, lines) {
    return lines.map((line, first) => {
      const texts = [line.text];
      while (texts.length < rules.longest_wrap && lines[first + texts.length]?.mayContinue) {
        texts.push(lines[first + texts.length].text);
      }
      return { number: line.number, texts, joined: texts.join(WRAP_MARK) };
    });
  }

  // The fewest lines that match and need the window's first to do so, or null.
  function matchFrom(pattern, { texts, joined }) {
    if (!pattern.test(joined)) return null;
    const matches = (from, to) => pattern.test(texts.slice(from, to).join(WRAP_MARK));
    let end = 1;
    while (!matches(0, end)) end += 1;
    return end > 1 && matches(1, end) ? null : texts.slice(0, end);
  }

  function excerpt(rules, pattern, texts) {
    const line = pattern.test(texts.join("")) ? texts.join("") : texts.join(" ");
    if (line.length <= rules.longest_excerpt) return line;
    const start = Math.max(0, line.search(pattern) - rules.longest_excerpt / 4);
    return line.slice(start, start + rules.longest_excerpt).trim();
  }

  function search(rules, probe, windows) {
    const pattern = new RegExp(probe.wrapped);
    const except = probe.except && new RegExp(probe.except);
    const enough = probe.counted ? rules.highest_count : 1;
    const sighting = { count: 0 };
    for (let position = 0; position < windows.length && sighting.count < enough; position += 1) {
      const texts = matchFrom(pattern, windows[position]);
      if (!texts || (except && except.test(texts.join(WRAP_MARK)))) continue;
      sighting.count += 1;
      if (sighting.count > 1) continue;
      const line = excerpt(rules, pattern, texts);
      Object.assign(sighting, { position, line, line_number: windows[position].number });
    }
    return sighting;
  }

  function rankMatches(rules, sightings, assumeRocm) {
    const seen = (probe) => sightings[probe].count > 0;
    if (seen(rules.nvidia) && !seen(rules.rocm)) return [];
    const position = (rule) => sightings[rule.probe].position;
    const found = rules.rules
      .filter((rule) => seen(rule.probe) && rule.with.every(seen) && !rule.unless.some(seen))
      .filter((rule) => !rule.needs_rocm || assumeRocm || seen(rules.rocm))
      .sort(
        (a, b) =>
          a.rank - b.rank ||
          b.with.length - a.with.length ||
          position(a) - position(b) ||
          a.order - b.order,
      );
    if (found[0]?.rank >= rules.ranks.indexOf("warning") && seen(rules.ordinary_bug)) return [];

    const matches = new Map();
    const settledLines = new Set();
    for (const rule of found) {
      const rank = rules.ranks[rule.rank];
      if (rank === "cause") settledLines.add(position(rule));
      else if (settledLines.has(position(rule))) continue;
      const answer = rules.answers[rule.answer];
      if (matches.has(answer.id)) continue;
      const { line, line_number, count } = sightings[rule.probe];
      matches.set(answer.id, { ...answer, rank, line, line_number, count });
    }
    return [...matches.values()];
  }

  return (rules, log) => {
    const windows = windowsOf(rules, cleanLines(rules, log));
    const sightings = rules.probes.map((probe) => search(rules, probe, windows));
    const matches = rankMatches(rules, sightings, false);
    return { matches, if_rocm: matches.length ? [] : rankMatches(rules, sightings, true) };
  };
})();
