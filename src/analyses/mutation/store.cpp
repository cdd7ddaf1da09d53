// A cache of results in SQLite. A key is a digest of all that its result depends on, so an entry is
// never out of date and stores can be merged by union. Results are buffered and written in
// transactions, so a process that is killed loses only its last few and leaves a valid store.

#include "analyses/mutation/store.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <condition_variable>
#include <filesystem>

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::mutation {
namespace {

namespace files = std::filesystem;

constexpr int format_version = 1;
constexpr int application_id = 0x536F7369;  // These bytes spell "Sosi".
constexpr int busy_timeout_milliseconds = 30'000;
constexpr std::chrono::milliseconds saving_period(200);

/// The subject's path relative to the store, so that the two can be moved together.
std::string name_of(const std::string& subject, const std::string& store) {
  std::error_code ignored;
  return files::proximate(subject, files::absolute(store, ignored).parent_path(), ignored).string();
}

}  // namespace

class Store::Query {
 public:
  Query(Store& store, const char* text) : store_(store) {
    if (sqlite3_prepare_v2(store.database_.get(), text, -1, &statement_, nullptr) != SQLITE_OK) {
      store.fail();
    }
  }
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;
  ~Query() { sqlite3_finalize(statement_); }

  /// Runs the statement with a text, a number and a blob as its parameters 1 to 3. Returns the
  /// first column of the first row, if there is one.
  std::optional<std::string> run(const std::string& text = "", int number = 0,
                                 const std::string& bytes = "") {
    // Binding a parameter that the statement does not have fails harmlessly.
    sqlite3_reset(statement_);
    sqlite3_bind_text(statement_, 1, text.c_str(), -1, nullptr);
    sqlite3_bind_int(statement_, 2, number);
    sqlite3_bind_blob64(statement_, 3, bytes.data(), bytes.size(), nullptr);
    const int status = sqlite3_step(statement_);
    if (status == SQLITE_DONE) {
      return std::nullopt;
    }
    if (status != SQLITE_ROW) {
      store_.fail();
    }
    const auto* first = static_cast<const char*>(sqlite3_column_blob(statement_, 0));
    return std::string(first, first + sqlite3_column_bytes(statement_, 0));
  }

 private:
  Store& store_;
  sqlite3_stmt* statement_ = nullptr;
};

Store::Store(const std::optional<std::string>& path, const std::string& subject)
    : path_(path.value_or("")), database_(nullptr, sqlite3_close) {
  if (path) {
    subject_ = name_of(subject, path_);
    open(subject_);
    saver_ = std::jthread([this](const std::stop_token& stop) { save_regularly(stop); });
  }
}

Store::~Store() = default;

void Store::fail() const {
  const int code = sqlite3_errcode(database_.get());
  if (code == SQLITE_NOTADB || code == SQLITE_CORRUPT) {
    throw InputError::about_file(
        path_, "this is no store of Sosie, or a damaged one; it is left as it is");
  }
  std::string cause = sqlite3_errmsg(database_.get());
  if (code == SQLITE_FULL || code == SQLITE_IOERR) {
    cause += "; all that was saved is kept, so make room and run the same command again";
  }
  throw std::runtime_error(fmt::format("cannot write the store {}: {}", path_, cause));
}

void Store::execute(const std::string& statements) {
  if (sqlite3_exec(database_.get(), statements.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
    fail();
  }
}

std::string Store::value_of(const char* query) {
  return Query(*this, query).run().value_or("");
}

void Store::connect(int flags) {
  sqlite3* opened = nullptr;
  // A relative name could be taken for a URI, or for `:memory:`.
  const int status = sqlite3_open_v2(files::absolute(path_).c_str(), &opened, flags, nullptr);
  database_.reset(opened);
  if (status != SQLITE_OK) {
    fail();
  }
  sqlite3_busy_timeout(opened, busy_timeout_milliseconds);
}

void Store::open(const std::string& subject) {
  connect(SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE);
  execute("BEGIN IMMEDIATE");
  if (value_of("SELECT count(*) FROM sqlite_master") == "0" &&
      value_of("PRAGMA user_version") == "0") {
    create(subject);
  }
  if (const std::string other = require_known(); other != subject) {
    refuse(fmt::format("this is the store of another subject: `{}`, not `{}`", other, subject));
  }
  Query(*this, "UPDATE campaign SET sampling = ?2 WHERE sampling < ?2").run("", sampling_version);
  execute("COMMIT");
}

void Store::create(const std::string& subject) {
  execute(fmt::format(R"(
    PRAGMA application_id = {};
    PRAGMA user_version = {};
    CREATE TABLE campaign (subject TEXT NOT NULL, sampling INTEGER NOT NULL);
    CREATE TABLE results (key TEXT, sampling INTEGER, result BLOB NOT NULL,
                          PRIMARY KEY (key, sampling)) WITHOUT ROWID;)",
                      application_id, format_version));
  Query(*this, "INSERT INTO campaign VALUES (?1, ?2)").run(subject, sampling_version);
}

void Store::refuse(const std::string& cause) const {
  throw InputError::about_file(path_, cause + "; it is left as it is, so name another");
}

std::string Store::require_known() {
  if (parse_integer(value_of("PRAGMA application_id")) != application_id) {
    refuse("this database is no store of Sosie");
  }
  const auto require_version = [&](const char* what, const char* query, int known) {
    if (const std::string version = value_of(query); parse_integer(version) > known) {
      refuse(fmt::format(
          "a later version of Sosie wrote this store, with {} {}, and this one knows {}", what,
          version, known));
    }
  };
  require_version("format", "PRAGMA user_version", format_version);
  require_version("sampling", "SELECT sampling FROM campaign", sampling_version);
  return value_of("SELECT subject FROM campaign");
}

void Store::merge(const std::string& path) {
  std::error_code ignored;
  if (!files::is_regular_file(path, ignored)) {
    throw InputError::about_file(path, "there is no such store to merge");
  }
  // A shard that was killed at its start leaves an empty file.
  if (files::equivalent(path, path_, ignored) || files::is_empty(path, ignored)) {
    return;
  }
  Store other(std::nullopt, "");
  other.path_ = path;
  // It is opened for writing, since a shard that was killed may have left a transaction to roll
  // back.
  other.connect(SQLITE_OPEN_READWRITE);
  const std::string subject = other.require_known();
  if (other.value_of("PRAGMA quick_check") != "ok") {
    other.refuse("this store is damaged");
  }
  if (files::path(subject).filename() != files::path(subject_).filename()) {
    other.refuse(
        fmt::format("this is the store of another subject: `{}`, not `{}`", subject, subject_));
  }
  const std::scoped_lock lock(mutex_);
  Query(*this, "ATTACH ?1 AS other").run(files::absolute(path).string());
  execute(
      "INSERT OR IGNORE INTO results SELECT key, sampling, result FROM other.results; DETACH "
      "other");
}

std::optional<std::string> Store::find(const std::string& key) {
  if (!database_) {
    return std::nullopt;
  }
  const std::scoped_lock lock(mutex_);
  if (const auto found = unsaved_.find(key); found != unsaved_.end()) {
    return found->second;
  }
  return Query(*this, "SELECT result FROM results WHERE key = ?1 AND sampling = ?2")
      .run(key, sampling_version);
}

void Store::put(const std::string& key, std::string result) {
  if (!database_) {
    return;
  }
  const std::scoped_lock lock(mutex_);
  unsaved_[key] = std::move(result);
  if (failure_) {
    std::rethrow_exception(failure_);
  }
}

void Store::save_regularly(const std::stop_token& stop) {
  std::condition_variable_any timer;
  std::unique_lock lock(mutex_);
  try {
    while (!stop.stop_requested()) {
      timer.wait_for(lock, stop, saving_period, [] { return false; });
      write_unsaved();
    }
  } catch (...) {
    failure_ = std::current_exception();
  }
}

void Store::save() {
  const std::scoped_lock lock(mutex_);
  write_unsaved();
}

void Store::write_unsaved() {
  if (unsaved_.empty()) {
    return;
  }
  // A write that failed may have left its transaction open.
  if (sqlite3_get_autocommit(database_.get()) == 0) {
    execute("ROLLBACK");
  }
  execute("BEGIN IMMEDIATE");
  Query insert(*this, "INSERT OR REPLACE INTO results VALUES (?1, ?2, ?3)");
  for (const auto& [key, result] : unsaved_) {
    insert.run(key, sampling_version, result);
  }
  execute("COMMIT");
  unsaved_.clear();
}

}  // namespace sosie::mutation
