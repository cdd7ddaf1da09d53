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

/// Raised whenever the same inputs would give other runs, or results are encoded anew. Results of
/// another version stay in a store, and are not used.
constexpr int sampling_version = 2;
/// The same for the runs of timed automata alone, and for the outcomes of `time_to` in a `.sos`
/// model. These are part of the keys, so all other results stay in use.
constexpr int automata_version = 2;
constexpr int time_to_version = 2;

/// Results in an SQLite file, each under a digest of all that it depends on. Any thread may use it.
class Store {
 public:
  /// Without a path it keeps nothing. Throws `InputError` if the file is no store, or one of
  /// another subject or of a later version, and then leaves it as it is.
  Store(const std::optional<std::string>& path, const std::string& subject);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();

  std::optional<std::string> find(const std::string& key);
  /// These two throw if the file cannot be written. It then has all that was saved before.
  void put(const std::string& key, std::string result);
  /// Writes what has been put. A thread does so too, some times a second.
  void save();
  /// Copies the results of another store that this one lacks, and leaves that as it is. Throws
  /// `InputError` as the constructor does. The subject may lie in another folder there.
  void merge(const std::string& path);

 private:
  class Query;

  void open(const std::string& subject);
  void create(const std::string& subject);
  void connect(int flags);
  /// Gives its subject.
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
  /// Why the saver has failed. The next `put` throws it.
  std::exception_ptr failure_;
  std::jthread saver_;
};

}  // namespace sosie::mutation
