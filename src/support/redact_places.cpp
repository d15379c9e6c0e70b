// Where things are: URLs, folders, and the addresses of machines and cards.
#include <algorithm>

#include "support/redact_rules.hpp"
#include "support/text.hpp"

namespace hipguide::redaction {
namespace {

// What follows the scheme. Only a vendor's own pages are sure to be public.
std::string hidden_url(const Found& found) {
  static const Pattern parts(R"((?:(.*)@)?(\[[^\]]*\]|[^/:?#]*)(:\d+)?([^?#]*)(.*))");
  static const Pattern shared_site(
      R"(.*(?:github\w*\.com|huggingface\.co|hf\.co|(?:docker|ghcr)\.io))");
  static const Pattern vendor(
      R"((?i)/(?:rocm|amd[\w-]*|pytorch|llvm|nvidia|jax-ml|triton-lang)/.*)");
  std::string login;
  std::string host;
  std::string port;
  std::string path;
  std::string query;
  RE2::FullMatch(found.text, parts, &login, &host, &port, &path, &query);
  const bool is_public = is_public_host(host);
  const bool keeps_path =
      path.size() <= 1 || (is_public && (!shared_site.is(host) || vendor.is(path)));
  const bool is_anchor = keeps_path && query.starts_with('#') && !contains(query, "=");
  return join({login.empty() ? "" : "SECRET@", is_public || host.empty() ? host : "HOST", port,
               keeps_path ? path : "/...",
               query.empty() || is_anchor ? query : query.substr(0, 1) + "SECRET"},
              "");
}

// Any folder outside the system's may be named after a person, a team or a project.
std::string hidden_path(const Found& found) {
  static const Pattern system(
      R"(/(?:dev|sys|proc|etc|s?bin|lib(?:64)?|var/lib/dpkg|opt/(?:rocm[-.\d]*|amdgpu|venv|conda))"
      R"(|usr(?:/local)?/(?:s?bin|lib\w*|include|share|cuda[-.\d]*))(?:/.*)?)"
      R"(|/(?:\d+|usr|usr/local|opt|tmp|var|run|home|\.dockerenv|run/\.containerenv)/?\.?)");
  static const Pattern of_users(R"(/dev/shm/(?:[^nrt]|.*/).*|.*/(?:home|Users)/.+)");
  static const Pattern package(R"(.*?[/\\]((?:site|dist)-packages[/\\].*))");
  static const Pattern code(
      R"(.*[/\\](python[\d.]*|CMakeLists\.txt|Makefile|[\w.+-]+\.(?:so[.\d]*|py[ix]?|[ch](?:pp|xx|c)?)"
      R"(|cuh?|hip|inc|inl|[aos]|ll|bc|co|hsaco|kpack|dll|cmake|rs|go|jl|f90)|Tensile\w+\.\w+)\.?)");
  if (system.is(found.text) && !of_users.is(found.text)) return found.text;
  for (const Pattern* tail : {&package, &code}) {
    if (std::string kept; RE2::FullMatch(found.text, *tail, &kept)) {
      return "..." + found.text.substr(found.text.rfind(kept) - 1);
    }
  }
  return "...";
}

std::string hidden_ipv4(const Found& found) {
  static const Pattern valid(R"((?:(?:25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)\.?\b){4})");
  static const Pattern nobodys(R"((?:127|0|255)\..*)");
  static const Pattern version_before(
      R"((?i)(?:(?:version|release|\bver|\bv|rocm|\bhip|cuda|cudnn|[nr]ccl|driver|firmware|\bfw|vbios)"
      R"(|amdgpu|torch|blas\w*|cu1\d)\w*['"]?(?: is)?[ :=(_/-]+['"]?|[=<>~!]=|\.)$)");
  static const Pattern version_after(
      R"(^(?:[+~A-Za-z]|\.\d|-(?:py|cp|\d+\b[^.])|\.(?:dev|post|tar|dist)))");
  static const Pattern port(R"(^(?::\d|<\d))");
  const bool is_version = version_before.is_in(found.before) || version_after.is_in(found.after);
  const bool stays =
      !valid.is(found.text) || nobodys.is(found.text) || (is_version && !port.is_in(found.after));
  return stays ? found.text : "ADDRESS";
}

}  // namespace

void hide_urls(std::string& text) {
  // A password may hold brackets and commas, which would end the rest of an address.
  static const Pattern url(
      R"(\b[A-Za-z][\w+.-]*://((?:[^\s/'"]*@|[^\s/:@'"]*:[^\s'"]*@)?(?:\[[\w:.%]+\])?)"
      R"([^\s'"`<>()\[\]]*[^\s'"`<>()\[\].,;:]|\[[\w:.%]+\]))");
  rewrite(text, url, hidden_url);
}

void hide_paths(std::string& text) {
  static const std::string part = R"([^\s'"`()\[\]<>{}:,;|]+)";
  // A name such as Jane Doe puts spaces in a folder's name.
  static const std::string spaced =
      R"((?:(?: [[:alnum:]\x80-\xFF][\w\x80-\xFF-]*){0,1}(?: [A-Z\x80-\xFF][\w\x80-\xFF-]*)?/)" +
      part + ")*";
  static const Pattern quoted(
      R"re('(~?/[\w.][^'\n:]*)'|"(~?/[\w.][^"\n:]*)"|`(~?/[\w.][^`\n:]*)`)re");
  static const Pattern windows(
      R"((?:^|\W)((?:[A-Za-z]:\\+|\\\\[\w.$-]+\\+)(?:[^\\:'">\n]+\\+)+[^\s\\:'">\]]*))");
  static const Pattern full_name(R"(/Users/([A-Z][a-z]+ [A-Z][a-z]+)\b)");
  static const Pattern path(R"((?:^|[\s='"`(\[<{,;|@:]|[\s'"]-(?:[ILBo]|isystem)|\\n|\d>))"
                            R"(((?:(?:~[\w.-]*|\$HOME)/|/[\w.\x80-\xFF]))" +
                            part + spaced + ")");
  static const Pattern home_or_share(R"((?:^|[^\w./-])([\w./-]*/(?:home|Users)/)" + part +
                                     R"()|\s(//[\w.-]+/)" + part + ")");
  replace(text, full_name, "USER");
  rewrite(text, quoted, [](const Found& found) {
    // It may be a whole command, whose other words are looked at below.
    return contains(found.text, " -") || contains(found.text, " /") ? found.text
                                                                    : hidden_path(found);
  });
  for (const Pattern* pattern : {&windows, &path, &home_or_share})
    rewrite(text, *pattern, hidden_path);
}

void hide_addresses(std::string& text) {
  static const Pattern card(
      R"((?i:serial(?:[ _]number)?|uuid|unique[ _]id) *[:=] *(\S+)|\bGPU-([[:xdigit:]]{16})\b)"
      R"(|\b([[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})\b)");
  // A PCI address has three parts, and a C++ name does not start as a routed address does.
  static const Pattern mac_or_ipv6(
      R"(\b((?:[[:xdigit:]]{1,4}:){5,}[[:xdigit:]]{1,4}|(?:[[:xdigit:]]{2}-){5}[[:xdigit:]]{2})\b)"
      R"(|\b((?i:[23][[:xdigit:]]{3}|f[cd][[:xdigit:]]{2}|fe80|ff0\d)(?::[[:xdigit:]]{1,4})*::)"
      R"((?:[[:xdigit:]]{1,4}(?::[[:xdigit:]]{1,4})*\b|\B)))");
  static const Pattern ipv4(R"((?:^|[^[:alnum:]])(\d{1,3}(?:\.\d{1,3}){3})(?:$|\D))");
  replace(text, card, "UNIQUE-ID");
  rewrite(text, ipv4, hidden_ipv4);
  replace(text, mac_or_ipv6, "ADDRESS");
}

}  // namespace hipguide::redaction
