// The one redactor, for all that hipguide writes to be published.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "support/text.hpp"

namespace hipguide {

// Takes secrets, addresses, private folders, and the names of users and hosts out of a text. It
// only ever puts a stand-in in a part's place, and keeps all else as it is.
class Redactor {
 public:
  static constexpr const char* stand_ins = R"(\.\.\.|SECRET|USER|HOST|ADDRESS|UNIQUE-ID)";

  // Knows this machine, this user and the environment's secrets. `node` is one more host.
  explicit Redactor(const std::string& node = "");

  // Notes the users and hosts that `text` names, so that they go wherever they stand alone too.
  void learn(std::string_view text);

  std::string operator()(std::string text) const;

 private:
  Strings secrets_;
  std::map<std::string, std::string> names_;  // In lower case, each with its stand-in.
};

std::string host_name();

}  // namespace hipguide
