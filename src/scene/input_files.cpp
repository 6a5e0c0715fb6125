#include "scene/input_files.hpp"

#include "scene/schema.hpp"

namespace hearth {
namespace {

struct FileCollector {
  std::set<std::filesystem::path> files;

  template <class Item>
  void add(const Item& item) {
    if constexpr (HasKeys<Item>) add_all(keys_of(item));
  }
  void add_all(const KeyTable& keys) {
    for (const KeySpec& key : keys) key.visit([&](const auto& member) { this->add(member); });
  }
  template <class Item>
  void add(const std::optional<Item>& item) {
    if (item) add(*item);
  }
  template <class Item>
  void add(const std::vector<Item>& list) {
    for (const Item& item : list) add(item);
  }
  void add(const SharedRegion& region) {
    if (const auto* image = std::get_if<Image>(&region->shape)) files.insert(image->path);
    add(*region);
  }
  void add(const Velocity& velocity) { add(std::vector{velocity.u, velocity.v}); }
  void add(const Value& value) {
    if (value.table() != nullptr && !value.table()->file.empty()) files.insert(value.table()->file);
  }
};

}  // namespace

std::set<std::filesystem::path> input_files(const Scene& scene) {
  FileCollector collector;
  collector.add(scene);
  return collector.files;
}

}  // namespace hearth
