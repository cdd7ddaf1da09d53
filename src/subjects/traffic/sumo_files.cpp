#include "subjects/traffic/sumo_files.hpp"

#include <fmt/core.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <memory>
#include <set>

#include "support/error.hpp"
#include "support/text.hpp"

namespace sosie::traffic {
namespace {

constexpr std::size_t deepest_inclusion = 100;

/// The attribute in which the element names a file that SUMO reads in its place, or into it.
pugi::xml_attribute reference_of(const pugi::xml_node& element) {
  const std::string_view name = element.name();
  if (name == "rerouter" || name == "variableSpeedSign" || name == "calibrator") {
    return element.attribute("file");
  }
  return name == "include" ? element.attribute("href") : pugi::xml_attribute();
}

class Includer {
 public:
  explicit Includer(const FileVisitor& visit) : visit_(visit) {}

  /// Inserts the file's elements before `mention`.
  void insert(const std::string& path, const pugi::xml_node& mention) {
    const std::string identity = std::filesystem::weakly_canonical(path);
    if (std::ranges::find(open_, identity) != open_.end()) {
      throw InputError::about_file(path, "this file includes itself");
    }
    if (open_.size() == deepest_inclusion) {
      throw InputError::about_file(
          path, fmt::format("files are included more than {} deep", deepest_inclusion));
    }
    if (!seen_.insert(identity).second) {
      return;
    }
    open_.push_back(identity);
    const pugi::xml_document document = read(path);
    open_.pop_back();
    // SUMO ignores the root element unless it has a meaning of its own, as a rerouter's <interval>
    // does.
    const pugi::xml_node root = document.document_element();
    const std::string_view name = root.name();
    const bool is_element = !root.attribute("id").empty() || name == "interval" || name == "step";
    for (const pugi::xml_node& element : is_element ? document.children() : root.children()) {
      mention.parent().insert_copy_before(element, mention);
    }
  }

 private:
  pugi::xml_document read(const std::string& path) {
    const std::string text = unpacked_bytes_of(path);
    if (visit_) {
      visit_(path, text);
    }
    pugi::xml_document document;
    if (!document.load_buffer(text.data(), text.size())) {
      return {};
    }
    std::vector<pugi::xml_node> mentions;
    document.find_node([&](const pugi::xml_node& element) {
      if (*reference_of(element).value() != '\0') {
        mentions.push_back(element);
      }
      return false;
    });
    // This goes backwards, since removing an element also removes the mentions inside it.
    std::for_each(mentions.rbegin(), mentions.rend(),
                  [&](const pugi::xml_node& mention) { follow(mention, path, text); });
    return document;
  }

  void follow(pugi::xml_node mention, const std::string& path, std::string_view text) {
    const std::string other =
        std::filesystem::path(path).parent_path() / reference_of(mention).value();
    if (!is_readable_file(other)) {
      const auto offset = static_cast<std::size_t>(mention.offset_debug());
      const auto line = 1 + std::ranges::count(text.substr(0, offset), '\n');
      throw InputError::about_line(path, static_cast<int>(line), "cannot read the file " + other);
    }
    if (std::string_view(mention.name()) != "include") {
      mention = mention.append_child("include");
    }
    insert(other, mention);
    mention.parent().remove_child(mention);
  }

  const FileVisitor& visit_;
  std::vector<std::string> open_;
  std::set<std::string> seen_;
};

}  // namespace

bool is_readable_file(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored) && access(path.c_str(), R_OK) == 0;
}

std::string unpacked_bytes_of(const std::string& path) {
  const std::unique_ptr<gzFile_s, int (*)(gzFile)> file(gzopen(path.c_str(), "rbe"), gzclose);
  std::string text;
  std::array<char, 1U << 16U> block{};
  int count = 0;
  while (file && (count = gzread(file.get(), block.data(), block.size())) > 0) {
    text.append(block.data(), static_cast<std::size_t>(count));
  }
  return text;
}

pugi::xml_document elements_of(const std::vector<std::string>& paths, const FileVisitor& visit) {
  pugi::xml_document document;
  const pugi::xml_node end = document.append_child("elements").append_child("end");
  Includer includer(visit);
  for (const std::string& path : paths) {
    includer.insert(path, end);
  }
  end.parent().remove_child(end);
  return document;
}

double seconds_in(const pugi::xml_attribute& attribute) {
  constexpr std::array units = {1, 60, 3600, 86'400};
  const std::vector<std::string> parts = split(attribute.value(), ':');
  double seconds = 0;
  for (std::size_t at = 0; at < parts.size() && at < units.size(); ++at) {
    seconds += units.at(at) * parse_real(parts[parts.size() - 1 - at]).value_or(0);
  }
  return seconds;
}

bool is_time(const pugi::xml_attribute& attribute) {
  return std::isdigit(static_cast<unsigned char>(*attribute.value())) != 0;
}

}  // namespace sosie::traffic
