// An error that several cases share, with its causes in order: snippets/messages/NAME.toml.
#pragma once

#include "catalog/case.hpp"
#include "support/files.hpp"

namespace hipguide {

inline const std::string messages_folder = "snippets/messages/";

struct Cause {
  std::string id;
  Signature signature;
};

struct Message {
  Signature shared;  // The pattern and its place, and the causes' usual `tell_apart`.
  std::string example;
  std::string example_from;  // The case that prints or quotes it.
  int example_line = 0;
  std::vector<Cause> causes;
};

Message parse_message(const std::string& text, const std::string& file);
std::vector<Message> read_messages(const fs::path& root);

// Gives the case a signature for each place where a message names it.
void add_causes(const std::vector<Message>& messages, Case& entry);

// The lines of a case's quotes, and those that its steps must print.
Strings known_lines(const Case& entry);

// Refuses a bad pattern, a cause that is not one of `ids`, and an example that its case, if that
// is one of `cases`, does not show.
void check_message(const Message& message, const Strings& ids, const std::vector<Case>& cases);

// Refuses a signature of `cases` that a message, or another of `all`, has too. Format 1 knew no
// messages, and is let be.
void refuse_pasted_patterns(const std::vector<Case>& cases, const std::vector<Case>& all,
                            const std::vector<Message>& messages);

}  // namespace hipguide
