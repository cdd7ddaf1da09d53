// Copies of a team, and its random numbers after a copy. The work follows the size of the team,
// because no run changes a constituent or reads a link that is outside its team.
//
// Whether a message is lost is drawn when it is sent, but nobody can tell before it is due. So a
// run that can pause also keeps the lost messages until then, and under another key it draws the
// loss of all that are not yet due again.

#include <algorithm>

#include "engine/runtime/team_runtime.hpp"
#include "support/random.hpp"

namespace sosie::engine {

void TeamRuntime::transfer(Archive& archive) {
  if (archive.is_restoring()) {
    clear_team();
    mark_turns_stale();
  }
  team_.transfer(archive);
  for (const GroupLayout& group : layout_.groups) {
    for (Word* const list : {memory_ + group.team_list, memory_ + group.present_list}) {
      archive.values(list[0]);
      archive.array(list + 1, static_cast<std::size_t>(list[0]));
    }
  }
  for (const std::size_t number : team_.members()) {
    transfer_member(members_[number], archive);
  }
  if (archive.is_restoring()) {
    connect_team();
    most_mail_cells_ = 0;
  }
  for (const std::size_t number : team_.members()) {
    transfer_mail(members_[number], archive);
  }
  archive.values(in_flight_cells_);
}

void TeamRuntime::transfer_member(Member& member, Archive& archive) {
  Word* const block = memory_ + member.address;
  archive.values(block[block::in_team], block[block::present], block[block::last_turn]);
  archive.array(
      block + block::attributes,
      static_cast<std::size_t>(layout_.groups[member.group].block_cells - block::attributes));
  archive.array(memory_ + block[block::streams], stream_keys_of(member).size());
  archive.values(member.key);
  archive.list(member.routes);
  for (const EntityTable::Route& route : member.routes) {
    archive.values(links_[route.link]);
  }
}

void TeamRuntime::transfer_mail(const Member& member, Archive& archive) {
  for (Channel& channel : member.channels) {
    archive.values(channel.stream);
  }
  for (Mailbox& mailbox : member.mailboxes) {
    mailbox.transfer(archive, storage_);
    most_mail_cells_ += archive.is_restoring() ? mailbox.used_cells() : 0;
    if (keeps_in_flight_) {
      in_flight_to(mailbox).transfer(archive, storage_);
    }
  }
}

Mailbox& TeamRuntime::in_flight_to(const Mailbox& mailbox) {
  return in_flight_[static_cast<std::size_t>(&mailbox - mailboxes_.data())];
}

void TeamRuntime::note_in_flight(const Channel& channel, Word arrival, const Word* content) {
  const Word now = memory_[cells::steps];
  const double loss = static_cast<double>(channel.loss) * 0x1p-53;
  if (arrival <= now || loss == 1) {
    return;
  }
  entry_.assign(content, content + channel.mailbox->width - 1);
  entry_.push_back(to_word(loss));
  Mailbox& in_flight = in_flight_to(*channel.mailbox);
  in_flight_cells_ -= in_flight.used_cells();
  in_flight.drop_before(now + 1);
  in_flight.put(arrival, entry_.data(), storage_);
  in_flight_cells_ += in_flight.used_cells();
}

void TeamRuntime::redraw(std::uint64_t key) {
  for (const std::size_t number : team_.members()) {
    seed_streams(members_[number], key);
    redraw_losses(members_[number]);
  }
  mark_turns_stale();
}

void TeamRuntime::redraw_losses(Member& receiver) {
  if (!keeps_in_flight_) {
    return;
  }
  constexpr std::uint64_t in_flight_key = random::key_of("messages in flight");
  random::Stream stream = random::derive(receiver.key, in_flight_key);
  const Word now = memory_[cells::steps];
  for (Mailbox& mailbox : receiver.mailboxes) {
    mailbox.drop_after(now);
    in_flight_to(mailbox).for_each([&](Word arrival, std::span<const Word> entry) {
      if (arrival > now && random::unit(stream) >= as_real(entry.back())) {
        mailbox.put(arrival, entry.data(), storage_);
        most_mail_cells_ += mailbox.width;
      }
    });
  }
}

}  // namespace sosie::engine
