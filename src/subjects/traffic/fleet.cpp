#include "subjects/traffic/fleet.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

#include "support/error.hpp"

namespace sosie::traffic {
namespace {

std::string worker_path() {
  const char* const given = secure_getenv("SOSIE_SUMO_WORKER");
  std::string path = given != nullptr ? given : path_of_own("sosie-sumo");
  if (access(path.c_str(), X_OK) != 0) {
    throw InputError(fmt::format("policies run on SUMO, through {}, which is missing", path),
                     "install the package `sumo`, and build Sosie with -DSOSIE_SUMO=ON");
  }
  return path;
}

}  // namespace

std::unique_ptr<HelperProcess> Fleet::hire() {
  const std::scoped_lock lock(mutex_);
  if (idle_.empty()) {
    return std::make_unique<HelperProcess>(worker_path(), worker_socket);
  }
  std::unique_ptr<HelperProcess> worker = std::move(idle_.back());
  idle_.pop_back();
  return worker;
}

void Fleet::carry_out(const Job& job, const std::function<void(const Reply&)>& take,
                      const std::function<bool()>& is_stopping) {
  // A worker itself ends a child that hangs. This limit is for a worker that is suspended, or hangs
  // as a whole.
  const double longest_silence = 2 * job.patience + 3;
  bool is_silent = false;
  const auto gives_up = [&](double seconds) {
    is_silent = seconds > longest_silence;
    return is_silent || is_stopping();
  };
  std::unique_ptr<HelperProcess> worker = hire();
  const bool is_sent = send_frame(worker->socket(), encoded(job));
  while (is_sent && !is_stopping()) {
    const std::optional<std::string> frame = receive_frame(worker->socket(), gives_up);
    const std::optional<Reply> reply = frame ? decoded_as<Reply>(*frame) : std::nullopt;
    if (!reply) {
      break;
    }
    take(*reply);
    if (reply->kind == Reply::Kind::done) {
      const std::scoped_lock lock(mutex_);
      idle_.push_back(std::move(worker));
      return;
    }
  }
  const int status = worker->stop();
  if (!is_stopping()) {
    take(
        {.kind = Reply::Kind::incident,
         .text = is_silent ? fmt::format("hung for {} s", longest_silence) : describe_end(status)});
  }
}

ranks::Service service_for_jobs() {
  return [fleet = std::make_shared<Fleet>()](const std::string& request, const ranks::Say& say,
                                             const std::atomic<bool>& stop) {
    const std::optional<Job> job = decoded_as<Job>(request);
    if (!job) {
      throw std::runtime_error("it has another build of Sosie");
    }
    fleet->carry_out(
        *job, [&](const Reply& reply) { say(encoded(reply)); }, [&] { return stop.load(); });
  };
}

}  // namespace sosie::traffic
