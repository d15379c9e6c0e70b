#include "scan/language.hpp"

#include <algorithm>
#include <cctype>

namespace hipguide {
namespace {

// `words` has a space before and after each.
bool is_among(const std::string& word, std::string_view words) {
  return !word.empty() && contains(words, " " + word + " ");
}

std::string name_of(std::string_view path) {
  std::string name(path.substr(path.rfind('/') + 1));
  for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<uint8_t>(letter)));
  return name;
}

std::string_view without_extension(std::string_view path) {
  return path.substr(0, path.rfind('.'));
}

std::optional<Language> language_of_plain_name(std::string_view path) {
  using enum Language;
  const std::string extension = extension_of(path);
  const std::string name = name_of(path);
  // What follows the dot names a flavour, as in Dockerfile.cuda.
  const bool is_recipe = name.starts_with("dockerfile") || name.starts_with("containerfile");
  if (is_recipe && is_among(extension, " cu cuda hip ")) return docker;
  for (const auto& [language, extensions] :
       {std::pair{cpp,
                  " cu cuh cuda cuinl hip c cc cpp cxx c++ cppm h hh hpp hxx h++ inl ipp tpp"
                  " tcc txx icc inc "},
        {python, " py pyw pyx pxi "},
        {shell, " sh bash zsh ksh slurm sbatch pbs env "},
        {cmake, " cmake "},
        {make, " mk "},
        {yaml, " yaml yml "},
        {docker, " dockerfile "}}) {
    if (is_among(extension, extensions)) return language;
  }
  if (name == "cmakelists.txt") return cmake;
  if (is_among(name, " pixi.toml setup.cfg pipfile .gitmodules ") ||
      (extension == "toml" && contains(name, "pyproject"))) {
    return requirements;
  }
  // A recipe is keys and values in any format. Most JSON is data.
  if (extension == "toml") return yaml;
  if (extension == "json" &&
      (contains(name, "config") || contains(name, "recipe") || contains(name, "devcontainer"))) {
    return yaml;
  }
  if ((extension == "txt" || extension == "in") &&
      (contains(name, "requirement") || contains(name, "constraints") || contains(name, "reqs") ||
       contains(path, "requirements/"))) {
    return requirements;
  }
  if (extension == "md" || extension == "dockerignore") return std::nullopt;
  if (is_recipe) return docker;
  if (name.starts_with("makefile") || name == "gnumakefile") return make;
  return std::nullopt;
}

}  // namespace

std::string extension_of(std::string_view path) {
  const std::string name = name_of(path);
  const size_t dot = name.rfind('.');
  return dot == std::string::npos ? "" : name.substr(dot + 1);
}

bool is_template_name(std::string_view path) {
  return is_among(extension_of(path),
                  " in j2 jinja jinja2 tmpl templ template tpl mako mustache erb src ");
}

std::optional<Language> language_of_name(std::string_view path) {
  std::string_view inner = path;
  while (is_template_name(inner) || extension_of(inner) == "inc") inner = without_extension(inner);
  // The shortest first: Makefile.inc is make, k.inc.in is C++, and requirements.in is itself.
  for (size_t end = inner.size();; end = std::min(path.find('.', end + 1), path.size())) {
    const std::optional<Language> language = language_of_plain_name(path.substr(0, end));
    if (language || end == path.size()) return language;
  }
}

std::optional<Language> language_of_shebang(std::string_view start) {
  // An Apptainer definition is a header, and then sections of shell.
  if ((start.starts_with("Bootstrap:") || contains(start, "\nBootstrap:")) &&
      contains(start, "\nFrom:")) {
    return Language::shell;
  }
  if (!start.starts_with("#!")) return std::nullopt;
  const std::string_view line = start.substr(0, start.find('\n'));
  if (contains(line, "python") || contains(line, "uv run")) return Language::python;
  const auto names = [&](const char* shell) { return contains(line, shell); };
  if (std::ranges::any_of(std::array{"/sh", " sh", "bash", "dash", "ksh", "zsh"}, names)) {
    return Language::shell;
  }
  return std::nullopt;
}

bool is_install_guide_name(std::string_view path) {
  const std::string name = name_of(path);
  return name == "readme.md" || (name.starts_with("install") && name.ends_with(".md"));
}

bool is_never_code(std::string_view path) {
  const std::string name = name_of(path);
  const std::string extension = extension_of(name);
  if (is_source_name(path)) return false;
  if (extension == "txt" || is_template_name(name)) {
    if (is_never_code(without_extension(name))) return true;
  }
  return name.ends_with('~') || name.starts_with(".#") || name.starts_with("readme") ||
         is_among(name, " license license.txt copying notice ") ||
         is_among(extension,
                  " md mdx markdown rst adoc org tex dox html htm xml pdf"
                  " json jsonl csv tsv lock log out err patch diff"
                  " png jpg jpeg gif svg npy safetensors parquet"
                  " prehip orig rej bak swp ");
}

std::string name_without_compression(std::string_view path) {
  const std::string extension = extension_of(path);
  std::string stem(without_extension(path));
  if (is_among(extension, " tgz txz tbz tbz2 tzst tlz ")) return stem + ".tar";
  if (is_among(extension, " gz xz bz2 zst zstd lz4 lz lzma lzo br z ")) return stem;
  return std::string(path);
}

bool is_zip_name(std::string_view path) {
  return is_among(extension_of(path), " zip whl egg pyz pex conda ");
}

bool is_archive_name(std::string_view path) {
  return is_zip_name(path) ||
         is_among(extension_of(path), " tar deb 7z rar rpm cpio cab sqsh squashfs sif ");
}

bool is_library_name(std::string_view path) {
  return is_among(extension_of(path), " so a o ") || contains(name_of(path), ".so.");
}

bool is_gpu_code_name(std::string_view path) {
  return is_among(extension_of(path), " cubin fatbin hsaco hipfb kpack cuf ");
}

}  // namespace hipguide
