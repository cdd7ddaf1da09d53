#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace sosie {

/// Messages of any length over a stream socket. False if the other end is gone.
bool send_frame(int socket, const std::string& message);

/// Empty if the other end is gone, or once `gives_up` says so. That is asked some times a second
/// while nothing comes, with the seconds since something did.
std::optional<std::string> receive_frame(int socket,
                                         const std::function<bool(double)>& gives_up = {});

/// Of a helper that comes with this program: beside it in a build, and in `libexec` once installed.
std::string path_of_own(const std::string& name);

/// How a process ended, from its status: "was killed by SIGSEGV".
std::string describe_end(int status);

/// What a program on the PATH prints for this input. Empty if there is no such program, if it
/// fails, or if it is silent for longer than `patience`, in seconds.
std::optional<std::string> filtered_through(std::vector<std::string> words,
                                            const std::string& input, double patience);

/// A program that runs beside this one, in a process group of its own, so that Ctrl-C does not
/// reach it. It must end, with all its children, when its socket is closed.
class HelperProcess {
 public:
  /// It gets its end of the socket under this number. Throws if it cannot be started.
  HelperProcess(const std::string& program, int its_socket);
  HelperProcess(const HelperProcess&) = delete;
  HelperProcess& operator=(const HelperProcess&) = delete;
  ~HelperProcess() { stop(); }

  [[nodiscard]] int socket() const { return socket_; }
  /// Closes the socket and waits for its end, by force if need be. Returns its status.
  int stop();

 private:
  int socket_ = -1;
  pid_t process_ = 0;
  int status_ = 0;
};

}  // namespace sosie
