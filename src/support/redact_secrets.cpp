// Tokens, passwords and keys: known by their shape, or by the word before them.
#include <algorithm>
#include <cctype>

#include "support/redact_rules.hpp"
#include "support/text.hpp"

namespace hipguide::redaction {
namespace {

// How a secret's name ends. `tokenizer` and `max_tokens` do not.
constexpr const char* secret_word =
    R"((?:token|secret|pass(?:w(?:or)?d|phrase)|(?:\b|[_-])(?:pass|pwd|pat|sig|key|auth|jwt|dsn))"
    R"(|(?:api|access|account|auth|private|secret|license)key|key[_-]?id|credentials?|signature)"
    R"(|session[_-]?id)(?:_\d+)?)";
constexpr const char* value = R"re((?:\\?"([^"\n]*[^"\n\\])|b?'([^'\n]+)|([^\s'"`=][^\s'"`]*)))re";

bool looks_random(const std::string& text) {
  static const Pattern mixed(R"([\w+/=.~-]*(?:[A-Za-z][\w+/=.~-]*\d|\d[\w+/=.~-]*[A-Za-z])\S*)");
  static const Pattern unbroken(R"([[:alnum:]]{16,}\W*)");
  static const Pattern identifier(R"([a-z]+\d*(?:[._][a-z]*\d*)+\W*)");
  return text.size() >= 12 && (mixed.is(text) || unbroken.is(text)) && !identifier.is(text);
}

// Names change between capitals, small letters and digits far less often than random text does.
bool is_noise(const std::string& text) {
  const auto kind = [](unsigned char letter) {
    return std::isupper(letter) != 0 ? 0 : 1 + int{std::islower(letter) != 0};
  };
  size_t changes = 0;
  unsigned kinds = 0;
  for (size_t at = 1; at < text.size(); ++at) {
    changes += kind(text[at]) != kind(text[at - 1]) ? 1 : 0;
    kinds |= 1U << kind(text[at]);
  }
  return kinds == 7 && changes * 20 >= text.size() * 9;
}

// Punctuation that closes the sentence or the list is no part of the value.
std::string hidden_value(const std::string& text) {
  return "SECRET" + text.substr(text.find_last_not_of(",;.)]}") + 1);
}

std::string assigned(const Found& found) {
  static const Pattern no_value(
      R"((?i:none|null|true|false|required|missing|\$\{?\w+|<[^>]*>|\*+|\d)?[,;.)\]}]*)");
  static const Pattern of_a_model(
      R"((?i)\b(?:[be]os|pad|unk|sep|cls|mask|\w*per|next|cache|sort|dispatch)_?(?:token|key)\W*$)");
  // "Invalid token: expired" and "key='weight'" are the error itself.
  static const Pattern ordinary_word(R"((?i)(?:(?:^|[^\w'"-])(?:token|auth|credentials?) ?: )"
                                     R"(|(?:^|[^\w-])(?:key|pass|sig|signature)\W+)['"]?$)");
  if (no_value.is(found.text) || of_a_model.is_in(found.before)) return found.text;
  static const Pattern code(R"(\w+(?:\.\w+){2,}\W*|\w+[(<].*|\w+::.*)");
  if (ordinary_word.is_in(found.before) && (!looks_random(found.text) || code.is(found.text))) {
    return found.text;
  }
  return hidden_value(found.text);
}

}  // namespace

void hide_secrets(std::string& text) {
  static const Pattern private_key(
      R"(-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----((?:(?:\s|\\n)*[\w+/=]+)+))");
  static const Pattern issued(
      R"((?:^|[^[:alnum:]]|\\n|%[[:xdigit:]]{2})((?:hf|api_org|gh[pousr]|npm|gsk|r8)_[[:alnum:]]{12,})"
      R"(|(?:github_pat|dckr_pat|wandb_v1|[sr]k_live|[sr]k_test)_[\w-]{12,})"
      R"(|(?:glpat|gldt|glrt|sk|xai|nvapi|xox[a-z]|xapp)-[\w-]{16,}|pypi-Ag[\w-]{16,})"
      R"(|(?:AKIA|ASIA)[A-Z0-9]{12,}|AIza[\w-]{20,}|(?:ya29|hvs)\.[\w.-]{16,})"
      R"(|dapi[[:xdigit:]]{32}|eyJ[\w-]{8,}(?:\.[\w-]+){0,4}))");
  static const Pattern header(
      R"((?i)\b(?:authorization|cookie)\\?['"]?(?:: ?|=)\\?['"]?(?:(?:bearer|basic|token) )?)"
      R"(((?:[^\s'"\\]+; )*[^\s'"\\]+))");
  static const Pattern login(
      R"((?:\blogin\b[^\n]*? -p|\bsshpass -p) ?([^\s-]\S*)|\bwandb login ([^\s-]\S{15,}))"
      R"(|\s(?:-u|--user|--proxy-user)[ =]['"]?([\w.@-]*[A-Za-z][\w.@-]*:[^\s'"]+))");
  static const Pattern assignment(
      join({"(?i)", secret_word, R"((?:\\?['"]\]?)? ?(?:=>?|: ) ?)", value}, ""));
  static const Pattern variable(
      join({R"((?:(?:\b|_)(?:TOKEN|SECRET|PASSWORD|KEY)_[A-Z\d_]+=|(?i:password):))", value}, ""));
  static const Pattern json_field(
      join({"(?i)", secret_word, R"re(\\?":\\?"([^"\n]*[^"\n\\]))re"}, ""));
  static const Pattern flag(join({R"((?i)(?:^|[\s'"])--?[\w-]*)", secret_word,
                                  R"re((?:['"], ?| +)(?:"([^"\n]+)|'([^'\n]+)|([^\s'"-]\S*)))re"},
                                 ""));
  static const Pattern in_prose(
      R"((?i)\b(?:bearer|basic|token|key|secret|password)(?: is| was| provided)?:? ['"`]?)"
      R"(([\w+/=~-]{12,}(?:\.[\w+/=~-]{12,})*))");
  static const Pattern quoted_password(R"((?i)\bpass(?:word|phrase)(?: is)? ['"]([^'"\n]+))");
  static const Pattern long_word(R"((?:^|[^\w+/.$-])([[:alnum:]+/]{32,}=*)(?:$|[^\w.]|\.\B))");

  for (const Pattern* pattern : {&private_key, &issued, &header, &login, &quoted_password}) {
    replace(text, *pattern, "SECRET");
  }
  for (const Pattern* pattern : {&assignment, &variable, &json_field, &flag})
    rewrite(text, *pattern, assigned);
  rewrite(text, in_prose,
          [](const Found& found) { return looks_random(found.text) ? "SECRET" : found.text; });
  rewrite(text, long_word,
          [](const Found& found) { return is_noise(found.text) ? "SECRET" : found.text; });
}

}  // namespace hipguide::redaction
