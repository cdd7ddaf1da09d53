#pragma once

#include <optional>
#include <string>

namespace sosie::ranks {

/// Carries bytes between the processes of one job, in order. One thread at a time uses it.
class Transport {
 public:
  struct Packet {
    int sender = 0;
    std::string bytes;
  };

  Transport() = default;
  Transport(const Transport&) = delete;
  Transport& operator=(const Transport&) = delete;
  /// Waits until all that was sent is under way.
  virtual ~Transport() = default;

  /// Rank 0 is the leader.
  [[nodiscard]] virtual int rank() const = 0;
  [[nodiscard]] virtual int size() const = 0;
  /// Neither `send` nor `receive` waits.
  virtual void send(int receiver, std::string bytes) = 0;
  virtual std::optional<Packet> receive() = 0;
};

}  // namespace sosie::ranks

/// All that the module for MPI exports. The caller owns the result.
extern "C" sosie::ranks::Transport* sosie_open_wire();
