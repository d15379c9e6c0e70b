// CLI11's definitions, compiled once for all the verbs.
#include "cli/verbs.hpp"
// clang-format off
#include <CLI/impl/App_inl.hpp>
#include <CLI/impl/Argv_inl.hpp>
#include <CLI/impl/Config_inl.hpp>
#include <CLI/impl/Encoding_inl.hpp>
#include <CLI/impl/Formatter_inl.hpp>
#include <CLI/impl/Option_inl.hpp>
#include <CLI/impl/Split_inl.hpp>
#include <CLI/impl/StringTools_inl.hpp>
#include <CLI/impl/Validators_inl.hpp>
#if CLI11_VERSION_MAJOR > 2 || CLI11_VERSION_MINOR >= 6
#include <CLI/impl/ExtraValidators_inl.hpp>
#endif
