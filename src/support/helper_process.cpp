#include "support/helper_process.hpp"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <cstdint>

namespace sosie {
namespace {

/// A frame is its length in this form, followed by its bytes.
using Length = std::array<char, sizeof(std::uint32_t)>;

bool receive(int socket, char* first, std::size_t size,
             const std::function<bool(double)>& gives_up) {
  constexpr int poll_milliseconds = 100;
  // Polls are counted, since the clock would go on while the user has suspended the program.
  for (int polls = 0; size > 0;) {
    pollfd watched{socket, POLLIN, 0};
    if (gives_up && poll(&watched, 1, poll_milliseconds) <= 0) {
      if (gives_up(++polls * poll_milliseconds / 1000.0)) {
        return false;
      }
      continue;
    }
    const ssize_t count = recv(socket, first, size, 0);
    if (count == 0 || (count < 0 && errno != EINTR)) {
      return false;
    }
    first += std::max<ssize_t>(count, 0);
    size -= static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    polls = 0;
  }
  return true;
}

}  // namespace

bool send_frame(int socket, const std::string& message) {
  const auto length = std::bit_cast<Length>(static_cast<std::uint32_t>(message.size()));
  const std::string frame = std::string(length.begin(), length.end()) + message;
  for (std::size_t sent = 0; sent < frame.size();) {
    const ssize_t count = send(socket, &frame[sent], frame.size() - sent, MSG_NOSIGNAL);
    if (count < 0 && errno != EINTR) {
      return false;
    }
    sent += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
  }
  return true;
}

std::optional<std::string> receive_frame(int socket, const std::function<bool(double)>& gives_up) {
  Length length{};
  if (!receive(socket, length.data(), length.size(), gives_up)) {
    return std::nullopt;
  }
  std::string message(std::bit_cast<std::uint32_t>(length), '\0');
  if (!receive(socket, message.data(), message.size(), gives_up)) {
    return std::nullopt;
  }
  return message;
}

HelperProcess::HelperProcess(const std::string& program, int its_socket, spawn::Channel channel)
    : socket_(std::move(channel.ours)),
      process_({.words = {program},
                .redirections = {{its_socket, channel.theirs.number()},
                                 {STDIN_FILENO, spawn::null_device},
                                 {STDOUT_FILENO, spawn::null_device}}}) {}

int HelperProcess::stop() {
  socket_.close();
  return process_.stop(ProcessGroup::usual_grace);
}

}  // namespace sosie
