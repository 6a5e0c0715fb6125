#pragma once

#include "device/executor.hpp"
#include "raster/model.hpp"

namespace hearth {

/// A model's Laws in an executor's memory.
template <class Executor>
class LawTables {
 public:
  void assign(const Executor& executor, const Model& model) {
    laws_ = model.laws();
    laws_.pieces = pieces_.assign(executor, model.materials().pieces());
    laws_.code = code_.assign(executor, model.loads().code());
  }
  [[nodiscard]] const Laws& get() const { return laws_; }

 private:
  List<LawPiece, Executor> pieces_;
  List<formula::RegisterInstruction, Executor> code_;
  Laws laws_;
};

}  // namespace hearth
