// Checks the code that UPPAAL runs without a call in the model: the `before_update` and
// `after_update` hooks, and functions with special names such as `__ON_CONSTRUCT__`.

#include <fmt/core.h>

#include "formats/uppaal/checker.hpp"

namespace sosie::uppaal {

void Checker::declare_update_hook(const Declaration& declaration) {
  const Name& name = declaration.names[0].name;
  require_global(name.span, fmt::format("`{}`", name.text));
  Network& network = model_.network();
  Block& hook = name.text == "before_update" ? network.before_update : network.after_update;
  if (!hook.empty()) {
    throw InputError(name.span, fmt::format("this is a second `{}`", name.text),
                     "list all its updates in one, with commas");
  }
  add_effects(declaration.updates, hook);
}

// UPPAAL calls `__ON_CONSTRUCT__` and `__ON_BEGIN__` once, before all runs. If they draw no random
// number, calling them at the start of each run is equivalent. `__ON_END__` and `__ON_DESTRUCT__`
// come after the runs and so cannot affect them.
void Checker::call_if_special(const Name& name) {
  const bool constructs = name.text == "__ON_CONSTRUCT__";
  const Function& function = model_.functions.back();
  if ((!constructs && name.text != "__ON_BEGIN__") || function.body.empty()) {
    return;
  }
  if (!function.parameters.empty()) {
    throw InputError(name.span,
                     fmt::format("UPPAAL calls `{}`, so it can have no parameter", name.text));
  }
  if (function.effects.draws) {
    throw InputError(name.span,
                     fmt::format("a random number in `{}` is not supported: UPPAAL would draw it "
                                 "once for all runs",
                                 name.text),
                     "draw it on an edge from a committed initial location");
  }
  if (!constructs && !owner_.empty()) {
    throw InputError(name.span, "`__ON_BEGIN__` in a template is not supported",
                     "call it `__ON_CONSTRUCT__`, or declare it globally");
  }
  Stmt call{stmt::Evaluate{},
            name.span,
            {Expr{expr::Call{model_.functions.size() - 1, ""}, function.result, name.span}}};
  Block& setup = model_.network().setup;
  if (!owner_.empty()) {
    process_hook_ = std::move(call);
  } else {
    setup.insert(constructs ? setup.begin() : setup.end(), std::move(call));
  }
}

}  // namespace sosie::uppaal
