// The only code that links MPI. It is loaded under `mpirun` alone, so other calls start no slower.

#include "runs/ranks/transport.hpp"

#include <mpi.h>

#include <list>

namespace sosie::ranks {
namespace {

/// MPI itself ends the job on any error.
class MpiTransport final : public Transport {
 public:
  MpiTransport() {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }
  MpiTransport(const MpiTransport&) = delete;
  MpiTransport& operator=(const MpiTransport&) = delete;

  ~MpiTransport() override {
    while (!sendings_.empty()) {
      drop_sent();
    }
    MPI_Finalize();
  }

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return size_; }

  void send(int receiver, std::string bytes) override {
    Sending& sending = sendings_.emplace_back(Sending{std::move(bytes)});
    MPI_Isend(sending.bytes.data(), static_cast<int>(sending.bytes.size()), MPI_CHAR, receiver, 0,
              MPI_COMM_WORLD, &sending.request);
  }

  std::optional<Packet> receive() override {
    drop_sent();
    int has_come = 0;
    MPI_Status status;
    // A probe that finds nothing may itself fetch what has come.
    for (int probes = 0; probes < 2 && has_come == 0; ++probes) {
      MPI_Iprobe(MPI_ANY_SOURCE, 0, MPI_COMM_WORLD, &has_come, &status);
    }
    if (has_come == 0) {
      return std::nullopt;
    }
    int length = 0;
    MPI_Get_count(&status, MPI_CHAR, &length);
    Packet packet{status.MPI_SOURCE, std::string(static_cast<std::size_t>(length), '\0')};
    MPI_Recv(packet.bytes.data(), length, MPI_CHAR, packet.sender, 0, MPI_COMM_WORLD, &status);
    return packet;
  }

 private:
  struct Sending {
    std::string bytes;
    MPI_Request request = MPI_REQUEST_NULL;
  };

  void drop_sent() {
    sendings_.remove_if([](Sending& sending) {
      int is_sent = 0;
      MPI_Test(&sending.request, &is_sent, MPI_STATUS_IGNORE);
      return is_sent != 0;
    });
  }

  int rank_ = 0;
  int size_ = 1;
  std::list<Sending> sendings_;
};

}  // namespace
}  // namespace sosie::ranks

sosie::ranks::Transport* sosie_open_wire() {
  return new sosie::ranks::MpiTransport();
}
