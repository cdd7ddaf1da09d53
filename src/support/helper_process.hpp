#pragma once

#include <functional>
#include <optional>
#include <string>

#include "support/process.hpp"

namespace sosie {

/// Sends a message of any length over a stream socket. Returns false if the other end is gone.
bool send_frame(int socket, const std::string& message);

/// Returns nothing if the other end is gone, or once `gives_up` returns true. That is called
/// several times a second while no data arrives, with the seconds since some did.
std::optional<std::string> receive_frame(int socket,
                                         const std::function<bool(double)>& gives_up = {});

/// A program that comes with Sosie and exchanges frames with it over a socket. It must end, with
/// all its children, when the socket is closed.
class HelperProcess {
 public:
  /// The program gets its end of the socket under the number `its_socket`. Throws
  /// `std::system_error` if it cannot be started.
  HelperProcess(const std::string& program, int its_socket)
      : HelperProcess(program, its_socket, spawn::socket_pair()) {}
  HelperProcess(const HelperProcess&) = delete;
  HelperProcess& operator=(const HelperProcess&) = delete;
  ~HelperProcess() { stop(); }

  [[nodiscard]] int socket() const { return socket_.number(); }
  /// Closes the socket and waits for the program's end, by force if need be. Returns its status.
  int stop();

 private:
  HelperProcess(const std::string& program, int its_socket, spawn::Channel channel);

  Descriptor socket_;
  ProcessGroup process_;
};

}  // namespace sosie
