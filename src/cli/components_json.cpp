#include "cli/components_json.hpp"

namespace hipguide {
namespace {

Json json_of(const ComponentPackage& package) {
  return {{"distributions", package.distributions},
          {"imports", package.imports},
          {"images", package.images},
          {"verdict", name_of(package.verdict)},
          {"verdict_words", in_words(package)},
          {"fix", package.fix}};
}

Json json_of(const ComponentTrace& trace) {
  return {{"pattern", trace.pattern}, {"example", trace.example}};
}

Json json_of(const ComponentSwitch& way) { return {{"fix", way.fix}, {"when", way.when}}; }

Json json_of(const ComponentMessage& message) {
  return {{"pattern", message.line_signature().pattern},
          {"rank", name_of(message.signature.rank)},
          {"tell_apart", message.signature.tell_apart},
          {"example", message.example},
          {"url", message.url},
          {"cause", message.cause},
          {"fix", message.fix}};
}

Json json_of(const Reference& source) {
  return {{"url", source.url},
          {"title", source.title},
          {"quotes", source.quotes},
          {"terms", source.terms},
          {"read", source.read}};
}

template <typename Item>
Json array_of(const std::vector<Item>& items) {
  Json array = Json::array();
  for (const Item& item : items) array.push_back(json_of(item));
  return array;
}

}  // namespace

Json components_json(const std::vector<Component>& components) {
  Json array = Json::array();
  for (const Component& component : components) {
    array.push_back({{"id", component.id},
                     {"file", component.file()},
                     {"evidence", Strings{"reported"}},
                     {"name", component.name},
                     {"group", component.group},
                     {"on_nvidia", component.on_nvidia},
                     {"on_rocm", component.on_rocm},
                     {"verdict", name_of(component.verdict)},
                     {"verdict_words", in_words(component.verdict)},
                     {"summary", component.summary},
                     {"version", component.version},
                     {"dated", component.dated},
                     {"rocm10", component.rocm10},
                     {"install", component.install},
                     {"instead", component.instead},
                     {"prove", component.prove},
                     {"proof", component.proof},
                     {"notes", component.notes},
                     {"cases", component.cases},
                     {"see", component.see},
                     {"packages", array_of(component.packages)},
                     {"traces", array_of(component.traces)},
                     {"switches", array_of(component.switches)},
                     {"messages", array_of(component.messages)},
                     {"references", array_of(component.references)}});
  }
  return array;
}

}  // namespace hipguide
