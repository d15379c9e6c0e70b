// Puts a file's settings in the one spelling that rules know. Every byte stays where it was.
#pragma once

#include <string>

#include "catalog/scan_rules.hpp"

namespace hipguide {

void simplify_settings(std::string& text, Language language);

}  // namespace hipguide
