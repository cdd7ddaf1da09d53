// Observation-based slicing (ORBS, by Binkley et al.): delete a window of lines, build, run, and
// keep the deletion if the criterion's variables do what they did. Two runs of a random program
// differ anyway, so all versions run with the same fixed seeds, and a branch stays as soon as one
// of these runs needs it.
//
// Threads try the next few windows at once, each as if those before it had failed, which most do.
// The first that succeeds counts and those after it are tried again, so threads change no result.

#include "subjects/program/slicing/slicer.hpp"

#include <algorithm>

#include "runs/parallel.hpp"
#include "subjects/program/slicing/windows.hpp"

namespace sosie::slicing {
namespace {

using VersionStatus = VersionChecker::VersionStatus;

class SourceSlicer {
 public:
  SourceSlicer(std::vector<Listing>& listings, VersionChecker& checker, const SourceJob& job)
      : listings_(listings), checker_(checker), job_(job) {}

  std::int64_t run() {
    const auto rows = [&](const Listing& listing) {
      return rows_of_statements(listing, job_.longest_window);
    };
    // Rows of statements cost more and can seldom be deleted, so they are tried only when nothing
    // else can.
    while (try_all(each_of(single_statements)) || try_all(interdependent()) ||
           try_all(each_of(rows))) {
    }
    return trials_;
  }

 private:
  using Deletion = std::vector<Passage>;

  [[nodiscard]] std::deque<Deletion> each_of(
      const std::function<std::vector<Window>(const Listing&)>& windows_of) const {
    std::deque<Deletion> deletions;
    for (std::size_t file = listings_.size(); file-- > 0;) {
      if (checker_.unread_sources().contains(listings_[file].path())) {
        continue;
      }
      for (const Window& window : windows_of(listings_[file])) {
        deletions.push_back({{file, window}});
      }
    }
    return deletions;
  }

  /// Statements that share a word, and of which each alone has broken the program.
  [[nodiscard]] std::deque<Deletion> interdependent() const {
    const auto has_broken = [&](const Passage& passage) {
      return broken_at_.contains({passage}) && !needed_.contains({passage});
    };
    std::deque<Deletion> deletions;
    for (Deletion& deletion : statements_by_word(listings_, job_.longest_window)) {
      if (std::ranges::all_of(deletion, has_broken)) {
        deletions.push_back(std::move(deletion));
      }
    }
    return deletions;
  }

  /// Returns whether any of the deletions was made.
  bool try_all(std::deque<Deletion> waiting) {
    const std::int64_t before = deletions_;
    while (!waiting.empty()) {
      try_next(waiting);
    }
    return deletions_ > before;
  }

  /// A deletion that has changed a run is never tried again. One that only broke the build or the
  /// run is tried again after another deletion has been made.
  [[nodiscard]] bool is_worth_trying(const Deletion& deletion) const {
    const auto is_gone = [&](const Passage& passage) {
      return listings_[passage.file].lines()[passage.window.first].is_dropped;
    };
    const auto broken = broken_at_.find(deletion);
    return std::ranges::none_of(deletion, is_gone) && !needed_.contains(deletion) &&
           (broken == broken_at_.end() || broken->second < deletions_);
  }

  static void drop(const Deletion& deletion, std::vector<Listing>& listings) {
    for (const auto& [file, window] : deletion) {
      listings[file].drop(window.first, window.end);
    }
  }

  [[nodiscard]] Texts texts_after(const Deletion& deletion) const {
    std::vector<Listing> shorter = listings_;
    drop(deletion, shorter);
    return texts_of(shorter);
  }

  void try_next(std::deque<Deletion>& waiting) {
    std::vector<std::size_t> chosen;
    std::size_t seen = 0;
    for (; seen < waiting.size() && std::ssize(chosen) < job_.threads; ++seen) {
      if (is_worth_trying(waiting[seen])) {
        chosen.push_back(seen);
      }
    }
    std::vector<VersionStatus> verdicts(chosen.size());
    in_parallel(chosen.size(), job_.threads, [&](std::size_t worker_slot) {
      verdicts[worker_slot] =
          checker_.judge(texts_after(waiting[chosen[worker_slot]]), worker_slot);
    });
    for (std::size_t worker_slot = 0; worker_slot < chosen.size(); ++worker_slot) {
      note(waiting[chosen[worker_slot]], verdicts[worker_slot]);
      if (verdicts[worker_slot] == VersionStatus::same) {
        seen = chosen[worker_slot] + 1;
        break;
      }
    }
    waiting.erase(waiting.begin(), waiting.begin() + static_cast<std::ptrdiff_t>(seen));
  }

  void note(const Deletion& deletion, VersionStatus verdict) {
    if (verdict == VersionStatus::same) {
      drop(deletion, listings_);
      ++deletions_;
    } else if (verdict == VersionStatus::differs) {
      needed_.insert(deletion);
    } else {
      broken_at_[deletion] = deletions_;
    }
    ++trials_;
    if (job_.on_progress) {
      job_.on_progress(trials_);
    }
  }

  std::vector<Listing>& listings_;
  VersionChecker& checker_;
  const SourceJob& job_;
  std::int64_t trials_ = 0;
  std::int64_t deletions_ = 0;
  std::set<Deletion> needed_;
  /// The deletions that broke the program, each with the number that had been made by then.
  std::map<Deletion, std::int64_t> broken_at_;
};

}  // namespace

Texts texts_of(const std::vector<Listing>& listings) {
  Texts texts;
  for (const Listing& listing : listings) {
    texts[listing.path()] = listing.text();
  }
  return texts;
}

std::int64_t drop_needless_lines(std::vector<Listing>& listings, VersionChecker& checker,
                                 const SourceJob& job) {
  return SourceSlicer(listings, checker, job).run();
}

}  // namespace sosie::slicing
