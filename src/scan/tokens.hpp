// Source text as tokens, without its comments and without the branches that HIP never compiles.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "catalog/scan_rules.hpp"

namespace hipguide {

// A script's words are `bare`: its quotes are dropped, so each is both a word and a string.
enum class TokenKind : uint8_t { mark, word, number, string, bare };

// Gives each distinct spelling a number, so that rules are compared with it only once.
class Lexicon {
 public:
  struct Symbol {
    std::string text;
    TokenKind kind;
    uint32_t hash;
  };

  Lexicon();
  uint32_t intern(std::string_view text, TokenKind kind);
  static uint32_t mark(char letter) { return static_cast<uint8_t>(letter); }
  const Symbol& operator[](uint32_t symbol) const { return symbols_[symbol]; }
  size_t size() const { return symbols_.size(); }

 private:
  void grow();

  std::vector<Symbol> symbols_;
  std::vector<uint32_t> slots_;
};

// Token 0 is always ';', so 0 stands for no token.
struct Token {
  uint32_t offset;
  uint32_t symbol;
  uint32_t partner = 0;   // The bracket that closes this one.
  uint32_t previous = 0;  // The last token with this symbol.
};

struct Span {
  uint32_t begin = 0;
  uint32_t end = 0;

  bool empty() const { return begin == end; }
  bool holds(uint32_t at) const { return begin <= at && at < end; }
};

// Every statement ends with ';', including a directive and a line of Python or of a script.
struct Source {
  Language language;
  const Lexicon* lexicon;
  std::vector<Token> tokens;
  std::vector<Span> functions;     // The outermost ones, with their heads, and macros. In order.
  std::vector<Span> alternatives;  // The #else branches that may or may not be compiled.

  uint32_t size() const { return static_cast<uint32_t>(tokens.size()); }
  std::string_view text(uint32_t at) const {
    return at < size() ? std::string_view((*lexicon)[tokens[at].symbol].text) : "";
  }
  TokenKind kind(uint32_t at) const {
    return at < size() ? (*lexicon)[tokens[at].symbol].kind : TokenKind::mark;
  }
  bool is(uint32_t at, char mark) const {
    return at < size() && tokens[at].symbol == Lexicon::mark(mark);
  }
  bool ends_statement(uint32_t at) const {
    return at >= size() || is(at, ';') ||
           (language == Language::cpp && (is(at, '{') || is(at, '}')));
  }
  // The token after this one, or after the brackets that it opens.
  uint32_t after(uint32_t at) const { return std::max(at, tokens[at].partner) + 1; }

  uint32_t statement_start(uint32_t at) const;
  Span statement_at(uint32_t at) const;
  Span function_at(uint32_t at) const;  // Empty outside any.
  Span alternative_at(uint32_t at) const;
};

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

struct Comment {
  uint32_t offset;
  std::string_view text;
};

// Calls `take` once, or once for each piece of a text of millions of tokens. Returns the comments
// that hold `marker`. The text must be under 4 GiB.
std::vector<Comment> tokenise(std::string_view text, Language language, Lexicon& lexicon,
                              std::string_view marker, const std::function<void(Source&)>& take);

}  // namespace hipguide
