// A file is first written under a hidden name beside its target, and renamed once it is complete,
// so a failure leaves the old file intact. Where renaming is not allowed, or would change more than
// the content, as for a hard-linked file, the target is overwritten in place. Its disk space is
// then reserved before the first byte is replaced.

#include "support/pending_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <random>

#include "support/cleanup.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace sosie {
namespace {

namespace files = std::filesystem;

[[noreturn]] void refuse_to_write(const std::string& name, int error = errno) {
  throw std::runtime_error(
      fmt::format("cannot write {}: {}", name, std::generic_category().message(error)));
}

void print_to(const files::path& path, std::ios::openmode mode, const std::string& name,
              const Print& print) {
  std::ofstream file(path, mode | std::ios::binary);
  print(file);
  file.close();
  if (!file) {
    refuse_to_write(name);
  }
}

void reserve_room(const std::string& name, off_t old_size, off_t size) {
  const int file = open(name.c_str(), O_WRONLY | O_CLOEXEC);
  const int error = file < 0 ? errno : posix_fallocate(file, 0, size);
  if (file >= 0) {
    close(file);
  }
  if (error == ENOSPC || error == EDQUOT || error == EFBIG) {
    std::error_code ignored;
    files::resize_file(name, static_cast<std::uintmax_t>(old_size), ignored);
    refuse_to_write(name, error);
  }
}

void write_in_place(const std::string& name, std::string_view bytes) {
  const Print print = [&](std::ostream& file) { file << bytes; };
  const cleanup::Lock lock = cleanup::postpone();
  struct stat old{};
  if (stat(name.c_str(), &old) != 0) {
    print_to(name, std::ios::out, name, print);
    return;
  }
  reserve_room(name, old.st_size, std::ssize(bytes));
  print_to(name, std::ios::in, name, print);  // this mode does not truncate
  files::resize_file(name, bytes.size());
}

/// The descriptor of this process that a path stands for, such as 1 for /dev/stdout.
std::optional<std::int64_t> own_descriptor_at(const files::path& path) {
  std::error_code ignored;
  return files::equivalent(path.parent_path(), "/proc/self/fd", ignored)
             ? parse_integer(path.filename().string())
             : std::nullopt;
}

/// A file that is open already is written at its current offset. Opened anew, one that the shell
/// has given with `>` or `>>` would be overwritten from its start.
void write_to_stream(const std::string& name, std::string_view bytes) {
  const std::optional<std::int64_t> own = own_descriptor_at(behind_links(name));
  const int file = own ? fcntl(static_cast<int>(*own), F_DUPFD_CLOEXEC, 0)
                       : open(name.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  int error = file < 0 ? errno : 0;
  while (error == 0 && !bytes.empty()) {
    const ssize_t count = write(file, bytes.data(), bytes.size());
    error = count < 0 && errno != EINTR ? errno : 0;
    bytes.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
  }
  close(file);
  // It is no error if the reader has closed the pipe, as `head` does.
  if (error != 0 && error != EPIPE) {
    refuse_to_write(name, error);
  }
}

}  // namespace

files::path behind_links(const std::string& name) {
  constexpr int most_links = 40;
  std::error_code ignored;
  files::path path = files::absolute(name, ignored);
  for (int links = 0; links < most_links && files::is_symlink(path, ignored); ++links) {
    const files::path folder = files::canonical(path.parent_path(), ignored);
    if (folder.string().starts_with("/proc/")) {
      break;
    }
    path = folder / files::read_symlink(path, ignored);
  }
  return path;
}

bool is_stream(const std::string& name) {
  struct stat status{};
  return lstat(behind_links(name).c_str(), &status) == 0 && !S_ISREG(status.st_mode);
}

PendingFile::PendingFile(const std::string& name) : name_(name), target_(behind_links(name)) {
  struct stat old{};
  const bool exists = lstat(target_.c_str(), &old) == 0;
  if (exists && (!S_ISREG(old.st_mode) || old.st_nlink > 1 || access(target_.c_str(), W_OK) != 0)) {
    return;
  }
  const files::path path =
      target_.parent_path() / fmt::format(".sosie-{:08x}.part", std::random_device()());
  const cleanup::Lock lock = cleanup::postpone();
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (file >= 0) {
    path_ = path;
    cleanup::add_path(path_);
    is_fit_ =
        !exists || (fchown(file, old.st_uid, old.st_gid) == 0 && fchmod(file, old.st_mode) == 0);
    close(file);
  }
}

PendingFile::~PendingFile() {
  if (!path_.empty()) {
    cleanup::remove_path(path_);
  }
}

std::unique_ptr<std::istream> PendingFile::content() const {
  if (is_fit_) {
    return std::make_unique<std::ifstream>(path_, std::ios::binary);
  }
  return std::make_unique<std::istringstream>(held_.str());
}

void PendingFile::fill(const Print& print) {
  if (is_fit_) {
    // This mode does not make the file again if the cleanup has just removed it.
    print_to(path_, std::ios::in, name_, print);
  } else {
    print(held_);
  }
}

void PendingFile::take_place() const {
  if (!is_fit_ && is_stream(name_)) {
    write_to_stream(name_, held_.view());
  } else if (!is_fit_) {
    write_in_place(name_, held_.view());
  } else if (const cleanup::Lock lock = cleanup::postpone();
             std::rename(path_.c_str(), target_.c_str()) != 0) {
    // A file that is mounted by itself cannot be replaced.
    write_in_place(name_, bytes_of(path_));
  }
}

void take_places(const std::deque<PendingFile>& pending_files) {
  // A stream may wait for its reader without end, so it must not hold up a signal.
  const auto is_for_stream = [](const PendingFile& pending_file) {
    return is_stream(pending_file.name());
  };
  const cleanup::Lock lock =
      std::ranges::any_of(pending_files, is_for_stream) ? cleanup::Lock() : cleanup::postpone();
  // Writing in place may still fail, so it comes first.
  for (const bool is_fit : {false, true}) {
    for (const PendingFile& pending_file : pending_files) {
      if (pending_file.is_fit() == is_fit) {
        pending_file.take_place();
      }
    }
  }
}

}  // namespace sosie
