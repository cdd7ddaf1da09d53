#pragma once

#include <list>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "engine/program/program.hpp"

namespace sosie::engine {

/// A list of all that the native code of a routine depends on.
using CodeKey = std::vector<Word>;

CodeKey code_key_of(const Program& program, std::size_t routine);

/// Native code counts its fault sites from this one, so that it fits a program in which an earlier
/// routine has more or fewer.
std::uint32_t first_site_of(const Routine& routine);

/// Routines that were compiled together.
struct NativeModule {
  std::shared_ptr<void> memory;  ///< keeps their code alive
  std::map<CodeKey, NativeRoutine> routines;
};

/// Lets the versions of a model share the native code of the routines that they have in common.
/// Any thread may use it.
class CodeCache {
 public:
  static constexpr std::size_t most_modules = 256;

  /// Gives the module that has this routine, or null.
  std::shared_ptr<const NativeModule> find(const CodeKey& code_key);
  /// If the cache is full, it lets go of the module that has been unused for longest.
  void keep(std::shared_ptr<const NativeModule> module);
  /// Counts the routines in all its modules.
  std::size_t routine_count();

 private:
  std::mutex mutex_;
  std::list<std::shared_ptr<const NativeModule>> latest_first_;
};

}  // namespace sosie::engine
