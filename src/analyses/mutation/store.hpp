#pragma once

#include <exception>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

struct sqlite3;

namespace sosie::mutation {

/// Raise this whenever the same inputs would give other runs, or the encoding of results changes.
/// Results of another version stay in a store, but are not used.
constexpr int sampling_version = 2;
/// Versions for the runs of timed automata, and for the expectations of all other models.
/// They are part of the keys of those results, so raising one leaves all others in use.
constexpr int automata_version = 3;
constexpr int expectation_version = 2;

/// Results in an SQLite file, each under a digest of all that it depends on. Any thread may use it.
class Store {
 public:
  /// Without a path, nothing is stored. Throws `InputError`, and leaves the file unchanged, if it
  /// is not a store, belongs to another subject or has a later version.
  Store(const std::optional<std::string>& path, const std::string& subject);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();

  std::optional<std::string> find(const std::string& key);
  /// `put` and `save` throw if the file cannot be written. It then still has all that was saved
  /// before.
  void put(const std::string& key, std::string result);
  /// Writes the results that have been put. A background thread also does so several times a
  /// second.
  void save();
  /// Copies from another store the results that this one lacks, without changing the other. Throws
  /// `InputError` as the constructor does, except that the other store's subject may be in another
  /// folder.
  void merge(const std::string& path);

 private:
  class Query;

  void open(const std::string& subject);
  void create(const std::string& subject);
  void connect(int flags);
  /// Throws unless the file is a store of a known version. Returns the name of its subject.
  std::string require_known();
  [[noreturn]] void refuse(const std::string& cause) const;
  void execute(const std::string& statements);
  std::string value_of(const char* query);
  void write_unsaved();
  void save_regularly(const std::stop_token& stop);
  [[noreturn]] void fail() const;

  std::string path_;
  std::string subject_;
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
  std::mutex mutex_;
  std::map<std::string, std::string> unsaved_;
  /// The error that stopped the background thread. The next `put` throws it.
  std::exception_ptr failure_;
  std::jthread saver_;
};

}  // namespace sosie::mutation
