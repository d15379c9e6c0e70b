#include <unistd.h>
#include <iostream>
#include <stdexcept>
#include <tuple>

#include "catalog/catalog.hpp"
#include "cli/verbs.hpp"
#include "explain/json.hpp"
#include "explain/log_reader.hpp"
#include "support/error.hpp"
#include "support/invocation.hpp"
#include "support/terminal.hpp"

namespace hipguide {
namespace {

struct ExplainOptions {
  std::string file = "-";
  bool json = false;
  bool rules = false;
};

void print_field(const std::string& label, const std::string& text) {
  constexpr size_t label_width = 7;
  std::cout << "   " << styled(Style::faint, label) << std::string(label_width - label.size(), ' ')
            << plain_text(text) << '\n';
}

std::string place_of(const Sighting& sighting) {
  std::string line = "line " + std::to_string(sighting.line_number);
  if (sighting.count == 1) return line;
  return line + ", " + std::to_string(sighting.count) +
         (sighting.count == highest_count ? " times or more" : " times in all");
}

// Empty unless there is a site to open.
std::string address_of(const Answer& answer, const fs::path& root) {
  if (!environment_variable("HIPGUIDE_SITE_URL").empty()) return answer.url;
  const fs::path built = fs::absolute(root) / "build/site" / answer.url;
  std::error_code absent;
  return fs::exists(built, absent) ? built.string() : "";
}

void print_matches(const fs::path& root, const Rules& rules,
                   const std::vector<Explanation>& matches) {
  constexpr std::array headings{"Cause", "Likely cause", "Possible cause", "Warning",
                                "May only follow another failure"};
  std::string tell_apart;
  for (size_t index = 0; const auto& [rule, sighting] : matches) {
    const Answer& answer = rules.answers[rule->answer];
    const std::string heading = headings.at(static_cast<size_t>(rule->rank));
    if (index > 0) std::cout << '\n';
    std::cout << ++index << ". " << styled(Style::bold, heading + ": " + answer.id) << '\n';
    print_field("Log", sighting->line + "  (" + place_of(*sighting) + ")");
    print_field("Why", answer.cause);
    print_field("Fix", answer.fix);
    print_field("Page", command_for("show " + answer.id));
    if (const std::string address = address_of(answer, root); !address.empty())
      print_field("", address);
    if (tell_apart.empty() && matches[0].rule->rank != Rank::cause) tell_apart = answer.tell_apart;
  }
  if (tell_apart.empty()) return;
  std::cout << "\nThe log does not settle the cause. To tell them apart, run:\n  "
            << styled(Style::cyan, plain_text(tell_apart)) << '\n';
}

void print_no_match(std::ostream& out, const Rules& rules,
                    const std::vector<Explanation>& if_rocm) {
  out << "No case matches this log.\n\n";
  if (!if_rocm.empty()) {
    out << "Nothing in it shows that it is from ROCm. If it is, see:\n";
    for (const Explanation& match : if_rocm) {
      out << "  " << command_for("show " + rules.answers[match.rule->answer].id) << '\n';
    }
    out << '\n';
  }
  out << "On the machine that failed, `hipguide doctor` may still name the cause. If this is a\n"
         "ROCm failure that the guide lacks, please add it. CONTRIBUTING.md starts from:\n"
         "  ./guide new CHAPTER/SLUG --from-log FILE\n";
}

Search search_for(const Rules& rules, const Catalog& catalog) {
  try {
    return Search(rules.probes);
  } catch (const std::invalid_argument&) {
    // The slow, whole reading of the cases says where the bad pattern is.
    std::ignore = catalog.select({});
    throw;
  }
}

int explain_log(const ExplainOptions& options) {
  const Catalog catalog = Catalog::locate();
  const Rules rules = rules_of(catalog.manifests());
  if (options.rules) {
    std::cout << as_json(rules);
    return exit_success;
  }
  if (options.file == "-" && isatty(STDIN_FILENO) != 0) {
    std::cerr << "Paste the log, then press Ctrl-D.\n";
  }
  Search search = search_for(rules, catalog);
  warn(read_log(options.file, [&](const LogLine& line) { search.add(line); }));
  const std::vector<Sighting> sightings = search.finish();
  const std::vector<Explanation> matches = rank_matches(rules, sightings, false);
  const std::vector<Explanation> if_rocm =
      matches.empty() ? rank_matches(rules, sightings, true) : std::vector<Explanation>{};

  if (options.json) std::cout << as_json(rules, matches, if_rocm);
  if (matches.empty()) {
    print_no_match(options.json ? std::cerr : std::cout, rules, if_rocm);
    return exit_finding;
  }
  if (!options.json) print_matches(catalog.root(), rules, matches);
  return exit_success;
}

}  // namespace

void add_explain(CLI::App& app, int& status) {
  const auto options = std::make_shared<ExplainOptions>();
  CLI::App* verb =
      add_verb(app, for_readers, "explain", "Find the likely cause of the errors in a log",
               {{"hipguide explain slurm-4711.out", "Name the likely cause, its fix and its page"},
                {"torchrun train.py 2>&1 | hipguide explain -", "Read the log from a pipe"}});
  verb->add_option("FILE", options->file, "The log, or - for stdin")->capture_default_str();
  verb->add_flag("--json", options->json, "Print the matches as JSON");
  verb->add_flag("--rules", options->rules, "Print what the site's paste box works from");
  verb->callback([options, &status] { status = explain_log(*options); });
}

}  // namespace hipguide
