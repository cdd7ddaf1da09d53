#pragma once

#include <optional>
#include <vector>

#include "formats/common/outline.hpp"
#include "formats/sos/syntax.hpp"
#include "model/type.hpp"

namespace sosie::sos {

/// What checking a file finds out about its text, beside the model.
struct Notes {
  /// A call or draw that is part of the key of a random stream.
  struct Site {
    const syntax::Expr* call = nullptr;
    int rank = 1;
    std::optional<std::size_t> previous;  ///< the site of the rank before
    bool draws = true;
    std::string owner = {};  ///< the declaration in which ranks are counted
  };

  /// A constant whose value comes from the command line.
  struct Given {
    const Declaration* constant = nullptr;
    TypeRef type;
    Word value = 0;
  };

  /// In the model's own text.
  struct Argument {
    Span span;
    std::uint32_t call = 0;  ///< where the call's `)` ends
    Span declaration;        ///< of its parameter or field
  };

  std::vector<Use> uses;
  /// Each `.size` of an array, and the text of that length.
  std::vector<Use> sizes;
  std::vector<Argument> arguments;
  std::vector<Site> sites;  ///< of the model's own text
  std::vector<Given> given;
  std::vector<std::pair<const Declaration*, TypeRef>> constants;
};

}  // namespace sosie::sos
