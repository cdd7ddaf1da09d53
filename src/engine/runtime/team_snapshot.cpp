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
    presence_changed_ = true;
  }
  team_.transfer(archive);
  archive.values(mail_cells_, in_flight_cells_);
  for (const GroupLayout& group : layout_.groups) {
    for (Word* const list : {memory_ + group.team_list, memory_ + group.present_list}) {
      archive.values(list[0]);
      archive.array(list + 1, static_cast<std::size_t>(list[0]));
    }
  }
  for (const std::size_t number : team_.members()) {
    transfer_member(members_[number], archive);
  }
}

void TeamRuntime::transfer_member(Member& member, Archive& archive) {
  Word* const block = memory_ + member.address;
  archive.array(block, static_cast<std::size_t>(layout_.groups[member.group].block_cells));
  archive.array(memory_ + block[block::streams], stream_keys_of(member).size());
  archive.values(member.key);
  archive.list(member.loss_draws);
  archive.list(member.routes);
  for (const EntityTable::Route& route : member.routes) {
    archive.values(links_[route.link]);
  }
  for (std::vector<Mailbox>* mailboxes : {&member.mailboxes, &member.in_flight}) {
    for (Mailbox& mailbox : *mailboxes) {
      mailbox.transfer(archive);
    }
  }
}

void TeamRuntime::note_in_flight(Member& receiver, const Mailbox& mailbox, Word arrival,
                                 std::span<const Word> content, double loss) {
  Mailbox& in_flight =
      receiver.in_flight[static_cast<std::size_t>(&mailbox - receiver.mailboxes.data())];
  const Word now = memory_[cells::steps];
  if (arrival <= now || loss == 1 || is_overflowing()) {
    return;
  }
  entry_.assign(content.begin(), content.end());
  entry_.push_back(to_word(loss));
  in_flight_cells_ -= in_flight.used_cells();
  in_flight.drop_before(now + 1);
  in_flight.put(arrival, entry_.data());
  in_flight_cells_ += in_flight.used_cells();
}

void TeamRuntime::redraw(std::uint64_t key) {
  for (const std::size_t number : team_.members()) {
    seed_streams(members_[number], key);
    redraw_losses(members_[number]);
  }
  presence_changed_ = true;
}

void TeamRuntime::redraw_losses(Member& receiver) {
  constexpr std::uint64_t in_flight_key = random::key_of("messages in flight");
  random::Stream stream = random::derive(receiver.key, in_flight_key);
  const Word now = memory_[cells::steps];
  for (std::size_t at = 0; at < receiver.in_flight.size(); ++at) {
    Mailbox& mailbox = receiver.mailboxes[at];
    const Cell before = mailbox.used_cells();
    mailbox.drop_after(now);
    receiver.in_flight[at].for_each([&](Word arrival, std::span<const Word> entry) {
      if (arrival > now && random::unit(stream) >= as_real(entry.back())) {
        mailbox.put(arrival, entry.data());
      }
    });
    count_mail(receiver, mailbox.used_cells() - before);
  }
}

}  // namespace sosie::engine
