// Users and hosts. Most have no shape of their own, so they are learnt from where they stand.
#include <algorithm>
#include <cctype>

#include "support/redact.hpp"
#include "support/redact_rules.hpp"
#include "support/text.hpp"

namespace hipguide::redaction {
namespace {

constexpr size_t most_names = 20000;
constexpr size_t longest_name = 253;

std::string lower_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(letter & 0xFF));
  return text;
}

// Words that name nobody, and that an error needs, even if an account or a machine is called so.
bool is_common_word(const std::string& word) {
  static const Pattern common(
      R"(root|users?|admin|ubuntu|debian|nobody|runner|docker|local(?:host)?|host(?:name)?|nodes?)"
      R"(|code|side|space|input|pointer|master|worker|server|client|login|test|build|dev|data|home|tmp|app|lib|bin|git|main|amd)"
      R"(|gpus?|cpu|device|memory|kernel|error|warning|fatal|none|null|true|false|unknown|default)"
      R"(|the|an?|is|not|to|for|and|env|auto|all|render|video|rocm|hip|cuda|[nr]ccl|gloo|c10d|static)"
      R"(|(?:py)?torch|jax|python[\d.]*|slurm\w*|secret|address|plt|sha256|latest|[\d.]*|.)"
      R"(|(?:gfx|sm_?|compute_|rocm-?|hip_?|rocr_|cuda-?|cu|b?fp?|b?float|u?int|rank-?|eth|ib|mlx|v|x86_)"
      R"(|mi|[ah]|renderd|card|tcp|ipv|numa|socket|gpu-?\d\b|step|task|port)[\d._]*[a-z]?)");
  return common.is(word);
}

bool is_file_name(const std::string& name) {
  static const Pattern file(
      R"(.*\.(?:py[cix]?|[ch](?:pp|xx|c)?|cuh?|hip|in[cl]?|[aos]|so(?:\.\d+)*|ll|bc|co|hsaco|sh|rs|go)"
      R"(|jl|f90|txt|log|out|err|md|json|ya?ml|toml|cfg|conf|cmake|pth?|bin|dat|whl|gz|zip|ipynb))");
  return file.is(name);
}

// Like node17, or gpu-a, and unlike a word of the sentence.
bool is_host_like(const std::string& name) {
  static const Pattern numbered(R"([a-z][\w.-]*\d[\w.-]*|[a-z]+-[a-z])");
  return numbered.is(lower_case(name)) && !is_file_name(name);
}

// Python's dotted names look much the same.
bool is_domain(const Found& found) {
  static const Pattern ending(
      R"((?i:.*\.(?:com|org|edu|gov|mil|internal|localdomain|lan|corp|intra(?:net)?|example|svc|invalid))"
      R"(|.*\.(?:ac|co|com|edu|gov|org)\.[a-z]{2}))");
  static const Pattern weak_ending(
      R"([a-z\d.-]+\.(?:net|io|ai|dev|cloud|local|cluster|test|tech|hpc|prod|private)"
      R"(|at|au|be|br|ca|ch|cn|cz|de|dk|es|eu|fi|fr|il|it|jp|kr|nl|no|nz|ru|se|sg|tw|uk|us))");
  static const Pattern of_code(
      R"((?:self|torch\w*|tf|tensorflow|jax|np|numpy|scipy|model|module|os|args|cfg|config|threading)"
      R"(|ray|llvm|java|triton|transformers|vllm|megatron|apex|deepspeed)\..*)");
  static const Pattern machine_first(
      R"([a-z][a-z\d]*(?:-|\d\d)[a-z\d-]*(?:\.[a-z\d-]+)+\.[a-z]{2,})");
  static const Pattern port(R"(^:\d{2,5}\b)");
  const std::string& name = found.text;
  if (is_public_host(name) || is_file_name(name) || found.after.starts_with('(')) return false;
  if (ending.is(name)) return true;
  if (of_code.is(name) || found.before.ends_with('/')) return false;
  return weak_ending.is(name) || machine_first.is(name) ||
         (port.is_in(found.after) && std::ranges::count(name, '.') > 1);
}

void add(Names& names, const std::string& name, const char* stand_in) {
  const std::string word = lower_case(name);
  if (names.size() >= most_names || word.size() > longest_name || is_common_word(word)) return;
  names.emplace(word, stand_in);
}

// A list such as gpu[01-04,07],login2.
void add_hosts(Names& names, const std::string& list) {
  static const Pattern member(R"((?:^|,)([A-Za-z][\w.-]*\w)(?:$|[,:]))");
  for_each(list, member, [&](const Found& found) { add_host(names, found.text); });
}

void find_hosts(Names& names, std::string_view text) {
  static const std::string host = R"(([A-Za-z](?:[\w.-]*[[:alnum:]])?))";
  static const std::string list = R"(([A-Za-z](?:[\w.:-]|,\w|\[[\d,-]+\])*))";
  static const Pattern certain(join(
      {R"((?:^|[\s\]:]))" + host + R"(:\d+:\d+ \[\d+\] )",  // NCCL and RCCL
       R"(\[)" + host + R"(:\d{3,}(?::\d+)*\])",            // Open MPI, UCX
       R"(\b(?:srun|slurmstepd): error: )" + list + R"(: tasks? \d)", R"(\bslurmstepd-)" + host,
       R"( ON )" + host + " (?:CANCELLED|FAILED)",
       R"(\bnode ')" + host + R"(_\d+_\d+')",  // torchrun
       R"((?m:^\s*host +: ))" + host, R"(\(')" + host + R"(', \d{2,5}\))",
       R"((?i:\b(?:\w+[_-])?(?:host(?:name)?|node(?:_?name|_?list)|master[_-]addr(?:ess)?|endpoint)s?)"
       R"((?:=['"]?|['"]: ?['"])))" +
           list,
       R"(--(?:host|nodelist|exclude|master[_-]addr|rdzv[_-]endpoint) )" + list,
       R"((?i:resolve host(?:name)?:?|ssh: connect to host) ['"]?)" + host,
       R"(\[)" + host + R"(\]:\d{4,5}\b)",  // Gloo
       R"((?i:\bhostname: ))" + host,
       R"(\bon (?:host|node) )" + host + R"((?m:$|[:,;)]| failed| with ))",
       R"((?:connect(?:ing)? to|addresses of) \()" + host + R"(, \d+\))"},
      "|"));
  static const Pattern likely(join(
      {R"((?i:\b(?:host(?:name)?|node|server|peer|machine|pod|master|on|from|to|at|reach)s?:? ['"(\[]?))" +
           host + R"((?:$|[^\w(:]|:\s|:\d{2,5}\b))",
       R"((?:^|[\s'"(=]))" + host + R"((?::\d{4,5}\b|<\d{4,5}>))"},
      "|"));
  // After "on" or "to" there are types, kernels and products too.
  static const Pattern named_as_host(
      R"((?i)\b(?:host(?:name)?|node|server|peer|machine|pod|connect\w* to|reach)s?:? ['"(\[]?$)");
  static const Pattern numbered_like_host(
      R"([a-z][a-z\d-]*(?:[a-z-]0\d+|[a-z]\d{3,}|[\d-][a-z]*-[a-z]?\d+)[a-z]?)"
      R"(|[a-z\d-]*(?:node|host|login|worker|gpu)[a-z-]*\d+)");
  static const Pattern port(R"(^[:<]\d{4,5}\b)");
  for_each(text, certain, [&](const Found& found) { add_hosts(names, found.text); });
  for_each(text, likely, [&](const Found& found) {
    const bool has_port = port.is_in(found.after) && !contains(found.text, ".");
    const bool is_named = named_as_host.is_in(found.before);
    if ((is_named && has_port) ||
        (is_host_like(found.text) && (is_named || has_port || numbered_like_host.is(found.text)))) {
      add_host(names, found.text);
    }
  });
}

}  // namespace

bool is_public_host(std::string_view host) {
  static const Pattern known(
      R"((?i)localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1?\]|(?:[\w-]+\.)*(?:(?:amd|radeon|nvidia|ubuntu|github)"
      R"(|githubusercontent|docker)\.com|(?:pytorch|python|llvm|kernel|debian|gnu|cmake)"
      R"(|tensorflow)\.org|(?:huggingface|hf)\.co|(?:docker|ghcr|nvcr|k8s|kubernetes|pypa)\.io)"
      R"(|jax\.dev|vllm\.ai))");
  return known.is(host);
}

void add_host(Names& names, const std::string& host) {
  if (is_public_host(host) || is_file_name(host)) return;
  add(names, host, "HOST");
  // The first part of pypi.acme.example is no machine's name.
  const std::string first = host.substr(0, host.find('.'));
  if (is_host_like(first) || host == host_name()) add(names, first, "HOST");
}

void add_user(Names& names, const std::string& user) { add(names, user, "USER"); }

void find_names(Names& names, std::string_view text) {
  static const std::string name = R"(([A-Za-z][\w.-]*\w))";
  static const Pattern user(join(
      {R"([/\\](?:home\d?|[Uu]sers)[/\\]+)" + name, R"(\b[ug]id=\d+\()" + name,
       R"((?i:\b(?:\w+_)?(?:user(?:_?name|id)?|logname|account)(?:=['"]?|['"]: ?['"]| ['"])))" +
           name,
       R"((?i:\buser ?name: |\bfor user |\buser: ))" + name + R"((?m:$|[,;)]| on | from ))",
       R"(\b(?:torchinductor_|pytest-of-))" + name, R"(--user(?:name)?=)" + name,
       R"((?i:denied|failed) for user )" + name,
       R"(\b[Uu]ser )" + name + " (?:cannot|is not|not in|does not|has no) "},
      "|"));
  for_each(text, user, [&](const Found& found) { add_user(names, found.text); });
  find_hosts(names, text);
}

void hide_names(std::string& text, const Names& names) {
  static const Pattern at_host(
      R"(([\w.+-]*\w@(?:ADDRESS|[a-z](?:[\w.-]*\w)?|[\w-]+(?:\.[\w-]+)*\.[A-Za-z]{2,})(?::[\w~.][\w.-]*/[\w./-]*)?))");
  static const Pattern no_login(
      R"(SECRET@.*|.*@(?:plt|got\w*|sha256|latest|main|rel\d+\w*|hip_[\d.]+|v[\d.]+))");
  static const Pattern dotted(
      R"((?:^|[^\w.-]|\.\.)([[:alnum:]][\w-]*(?:\.[\w-]+)*\.[A-Za-z][\w-]*))");
  static const Pattern numbered(
      R"((?:^|[^\w-])([a-z][\w-]*\[(?:(?:\d+,)*\d+-\d+(?:,[\d-]+)*|0\d+(?:,\d+)+)\])"
      R"(|ip(?:-\d{1,3}){4}\b)"
      R"(|(?:[a-z\d]+-)*(?:node|host|login|worker|compute|gpu|dgx|nid|cn)-?(?:0\d+|\d{3,})(?:-[a-z\d]+)*\b))");
  rewrite(text, at_host, [](const Found& found) {
    if (no_login.is(found.text)) return found.text;
    return std::string(found.text.ends_with("@ADDRESS") ? "USER@ADDRESS" : "USER@HOST");
  });
  Names known = names;
  rewrite(text, dotted, [&](const Found& found) {
    if (!is_domain(found)) return found.text;
    add_host(known, found.text);
    return std::string("HOST");
  });
  replace(text, numbered, "HOST");
  // A list of nodes, or an image in a private registry.
  static const Pattern longer(
      R"(\b(?i:nodes?) ([a-z][\w-]*\[[\d,]+\])|\b(HOST(?::\d+)?/\w[\w./-]*))");
  replace(text, longer, "HOST");

  // A name may hold dots and hyphens, so the longest run of parts that is one is looked for.
  static const Pattern run(R"(([[:alnum:]][\w.-]*))");
  const auto is_letter = [](char letter) { return std::isalnum(letter & 0xFF) != 0; };
  rewrite(text, run, [&](const Found& found) {
    const std::string word = lower_case(found.text);
    // The driver's number for a card.
    if (word.starts_with("node-") && found.before.ends_with("GPU ")) return found.text;
    std::string result;
    for (size_t start = 0; start < word.size();) {
      size_t end = start + 1;
      std::string stand_in(1, found.text[start]);
      const size_t last = start > 0 && is_letter(word[start - 1])
                              ? start
                              : std::min(word.size(), start + longest_name);
      for (size_t stop = start + 1; stop <= last; ++stop) {
        if (is_letter(word[stop])) continue;
        if (const auto name = known.find(word.substr(start, stop - start)); name != known.end()) {
          end = stop;
          stand_in = name->second;
        }
      }
      result += stand_in;
      start = end;
    }
    return result;
  });
}

}  // namespace hipguide::redaction
