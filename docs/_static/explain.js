// `hipguide explain`, for the browser. Its rules and limits come from `hipguide explain --rules`;
// its parts follow log_cleaner.cpp, blame.cpp, search.cpp and ranking.cpp in src/explain.
"use strict";

const hipguideExplain = (() => {
  const WRAP_MARK = "\x01";
  const VALUE_START = /(?:^|[:=([,]) *b?["']/;
  const DRIVE = /(?<![A-Za-z]|\\)[A-Za-z]:\\(?!\\)/;
  const ESCAPE = /\\(?:([nrt"'/\\])|u([0-9a-fA-F]{4}))|(?:\\x[0-9a-fA-F]{2})+/g;
  const HTML_TAG = /<\/?(?:pre|code|span|div|font|br)(?: [^<>]*|\/)?>/g;
  const DOUBLED_QUOTES = /""([^" ,}\]][^"]*)""/g;
  const ESCAPES = { n: "\n", r: "\r", t: "\t" };
  const TERMINAL_SEQUENCE = /\x1b(?:\[[0-?]*[@-~]?|\][^\x07\x1b]*\x07?|\(.?|\\)/g;
  const PASTED_COLOUR = /(?:\^\[|\\033|\\x1b|\\u001b|\\e|ESC)?\[[0-9;]+m/g;
  const INVISIBLE = /[\x00-\x1f\x7f-\x9f\u200b-\u200f\u241b\ufeff-\uffff]/g;
  const encoder = new TextEncoder();
  const bytesIn = (text) => encoder.encode(text).length;

  function decodeEscape(escape, letter, hex) {
    if (letter) return ESCAPES[letter] ?? letter;
    if (hex) return /^d[89a-f]/i.test(hex) ? "" : String.fromCharCode(parseInt(hex, 16));
    const bytes = escape.split("\\x").slice(1).map((byte) => parseInt(byte, 16));
    return new TextDecoder().decode(Uint8Array.from(bytes));
  }

  // From the start of a quoted value, up to a Windows path that shows its backslashes to be plain.
  function unescaped(line) {
    let done = "";
    for (let rest = line; ; ) {
      const start = rest.search(VALUE_START);
      if (start < 0) return done + rest;
      const drive = rest.slice(start).search(DRIVE);
      const end = drive < 0 ? rest.length : start + drive;
      done += rest.slice(0, start) + rest.slice(start, end).replace(ESCAPE, decodeEscape);
      rest = rest.slice(end);
    }
  }

  function withoutMarkup(rules, line) {
    let text = line.replace(PASTED_COLOUR, "").replace(HTML_TAG, "");
    if (text.includes("&")) {
      for (const [entity, meaning] of rules.html_entities) text = text.replaceAll(entity, meaning);
    }
    return text.replace(DOUBLED_QUOTES, '"$1"');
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
      const piece = withoutMarkup(rules, raw);
      let text = piece.replace(/ +/g, " ").replace(/^ | $/g, "");
      const taken = wasCut ? "" : (text.match(prefix)?.[0] ?? "");
      text = text.slice(taken.length);
      if (!text) return;
      const reach = lastWidth + 1 + bytesIn(text.split(" ", 1)[0]);
      const mayContinue = wasCut || reach > Math.max(bytesIn(text), rules.narrowest_wrap);
      lines.push({ text, prefix: taken, number, mayContinue });
      lastWidth = bytesIn(piece);
    };
    log.split("\n").forEach((physical, index) => {
      for (const line of unescaped(physical).split(/[\r\n]|(?<=<br(?: ?\/)?>)/).map(visibleText)) {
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
      return { number: line.number, prefix: line.prefix, texts, joined: texts.join(WRAP_MARK) };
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

  // The lines around an error, in the order in which they tell whose code it is.
  function witnesses(rules, probe, windows, position, error) {
    const isOwn = ({ prefix }) =>
      rules.rank_labels.every((label) => {
        const [theirs, ours] = [prefix, windows[position].prefix].map((text) => text.match(label));
        return !theirs || !ours || theirs[0] === ours[0];
      });
    const own = (from, to) => windows.slice(Math.max(0, from), to).filter(isOwn);
    const texts = (from, to) => own(from, to).map(({ texts }) => texts[0]);
    const ahead = probe.suspects === rules.circles.components ? rules.lines_after : 0;
    const after = texts(position + 1, position + 1 + ahead);
    const before = texts(position - probe.reach, position).reverse();
    const start = before.findIndex((line) => line.match(rules.traceback_start));
    const step = before.findIndex((line) => line.match(rules.probes[rules.progress].pattern));
    const kernels = after.filter((line) => line.match(rules.kernel_line));
    const sinceStep = step < 0 ? before : before.slice(0, step);
    const frames = start < 0 ? [...sinceStep, ...after] : before.slice(0, start);
    const near = own(position - probe.reach, position + 1).reverse();
    const others = [...kernels, ...frames].filter(
      (line) => !line.match(rules.settings_line) && !line.match(rules.bystander_line),
    );
    return [error, ...others, ...near.map(({ prefix }) => prefix)];
  }

  // The remedy for the nearest line that has one, or else the first that is for any.
  function remedyFor({ remedies }, lines) {
    for (const line of lines) {
      const remedy = remedies.find(({ when }) => when && line.match(when));
      if (remedy) return remedy;
    }
    return remedies.find(({ when }) => !when);
  }

  function leadsIn(rules, circle, lines) {
    const found = [];
    for (const suspect of rules.suspects) {
      if (suspect.circle !== circle) continue;
      const trace = new RegExp(suspect.trace);
      const index = lines.findIndex((line) => trace.test(line));
      const remedy = index >= 0 && remedyFor(suspect, lines);
      if (remedy) found.push({ index, column: lines[index].search(trace), answer: remedy.answer });
    }
    found.sort((a, b) => a.index - b.index || b.column - a.column);
    return found.slice(0, rules.most_leads).map(({ answer }) => answer);
  }

  function search(rules, probe, windows) {
    const pattern = new RegExp(probe.wrapped);
    const except = probe.except && new RegExp(probe.except);
    const enough = probe.counted ? rules.highest_count : 1;
    const sighting = { count: 0 };
    let unblamed = 0;
    for (let position = 0; position < windows.length && sighting.count < enough; position += 1) {
      const texts = matchFrom(pattern, windows[position]);
      if (!texts || (except && except.test(texts.join(WRAP_MARK)))) continue;
      if (sighting.count === 0) {
        const line = excerpt(rules, pattern, texts);
        let leads = [];
        if (probe.suspects !== rules.circles.nobody) {
          leads = leadsIn(rules, probe.suspects, witnesses(rules, probe, windows, position, line));
          if (leads.length === 0 && ++unblamed === rules.most_unblamed) break;
          if (leads.length === 0) continue;
        }
        Object.assign(sighting, { position, line, leads, line_number: windows[position].number });
      }
      sighting.count += 1;
      sighting.lastPosition = position;
    }
    return sighting;
  }

  function rulesMet(rules, sightings) {
    const seen = (probe) => sightings[probe].count > 0;
    const position = (rule) => sightings[rule.probe].position;
    const isLater = (probe, other) => sightings[probe].lastPosition > sightings[other].lastPosition;
    const isBesideThePoint = (rule) => {
      const follows = (probe) => isLater(probe, rule.probe);
      if (follows(rules.progress) && sightings[rule.probe].line.match(rules.logged_error)) return true;
      const warnsThere = (other) =>
        other.tier === rules.tiers.warning && position(other) === position(rule);
      const isVague = rule.tier >= rules.tiers.error_lead && rule.tier < rules.tiers.warning;
      if (isVague || sightings[rule.probe].leads.length > 0) {
        return (isVague && follows(rules.progress)) || rules.rules.some(warnsThere);
      }
      if (rule.tier === rules.tiers.aftermath) {
        return seen(rules.ordinary_bug) && !isLater(rules.progress, rules.ordinary_bug);
      }
      if (rule.tier !== rules.tiers.warning) return false;
      const wentOn = follows(rules.progress) || follows(rules.plain_error);
      return follows(rules.ordinary_bug) || (rule.with.length === 0 && wentOn);
    };
    return rules.rules
      .filter((rule) => seen(rule.probe) && rule.with.every(seen) && !rule.unless.some(seen))
      .filter((rule) => !isBesideThePoint(rule))
      .sort(
        (a, b) =>
          a.tier - b.tier ||
          b.with.length - a.with.length ||
          position(a) - position(b) ||
          a.order - b.order,
      );
  }

  function withEarliestFirst(matches, errors) {
    const ordered = [...matches];
    const inOrder = [...errors].sort((a, b) => a.position - b.position);
    errors.forEach(({ place }, index) => {
      ordered[place] = matches[inOrder[index].place];
    });
    return ordered;
  }

  function rankMatches(rules, sightings) {
    const seen = (probe) => sightings[probe].count > 0;
    const namesRocm = seen(rules.rocm);
    const runsCuda = seen(rules.cuda_build) && !seen(rules.missing_nvidia);
    if (!namesRocm && (seen(rules.nvidia) || runsCuda)) return [];
    const matches = [];
    const compilerErrors = [];
    const listed = new Set();
    const settledLines = new Set();
    const contestedLines = new Set();
    for (const rule of rulesMet(rules, sightings)) {
      const { position, line, line_number, count, leads } = sightings[rule.probe];
      if (rule.rank === "cause") settledLines.add(position);
      else if (settledLines.has(position)) continue;
      const isUnsure = (rule.needs_rocm && !namesRocm) || contestedLines.has(position);
      const rank = rule.rank === "cause" && isUnsure ? "likely" : rule.rank;
      if (rule.rank === "lead") contestedLines.add(position);
      const isKnownMessage = rule.rank === "lead" && leads.length === 0;
      for (const index of leads.length === 0 ? [rule.answer] : leads) {
        const answer = rules.answers[index];
        if (!listed.has(isKnownMessage ? answer.fix : answer.id)) {
          if (rule.tier <= rules.tiers.likely && /: (fatal )?error: /.test(line)) {
            compilerErrors.push({ place: matches.length, position });
          }
          matches.push({ ...answer, rank, file: "-", line, line_number, count });
        }
        listed.add(answer.id).add(answer.fix);
      }
    }
    return withEarliestFirst(matches, compilerErrors);
  }

  return (rules, log) => {
    const windows = windowsOf(rules, cleanLines(rules, log));
    const sightings = rules.probes.map((probe) => search(rules, probe, windows));
    return { matches: rankMatches(rules, sightings) };
  };
})();
