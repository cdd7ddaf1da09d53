#pragma once

#include <optional>
#include <vector>

#include "formats/common/outline.hpp"
#include "formats/sos/syntax.hpp"
#include "model/type.hpp"

namespace sosie::sos {

/// What the checker records about the text of a file, for slicing and mutation.
struct Notes {
  /// A call or draw that is part of the key of a random stream.
  struct Site {
    const syntax::Expr* call = nullptr;
    int rank = 1;
    std::optional<std::size_t> previous;  ///< the index of the site with the preceding rank
    bool draws = true;
    std::string owner = {};  ///< the declaration in which ranks are counted
  };

  /// A constant whose value comes from the command line.
  struct Given {
    const Declaration* constant = nullptr;
    TypeRef type;
    Word value = 0;
  };

  /// An argument of a call or a constructor that is not in a goal.
  struct Argument {
    Span span;
    std::uint32_t call = 0;  ///< where the call's `)` ends
    Span declaration;        ///< where its parameter or field is declared
  };

  std::vector<Use> uses;
  /// Each `.size` of an array, paired with the text that declares the array's length.
  std::vector<Use> sizes;
  std::vector<Argument> arguments;
  std::vector<Site> sites;  ///< excludes those in goals
  std::vector<Given> given;
  std::vector<std::pair<const Declaration*, TypeRef>> constants;
};

}  // namespace sosie::sos
