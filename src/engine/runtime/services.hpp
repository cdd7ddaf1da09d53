#pragma once

#include "engine/program/program.hpp"

/// The functions that programs call. Each comment names the arguments, and after a semicolon the
/// result. Sets, messages and constituents are passed by address, and times as the bits of a real.
namespace sosie::engine::services {

extern const Service should_stop;
extern const Service emit_row;  ///< time, values, count

extern const Service set_contains;  ///< set, element, width
extern const Service set_insert;    ///< set, element, width, capacity; 0 if it is full
extern const Service set_remove;    ///< set, element, width

extern const Service take_state;  ///< no arguments; a `StateStream::Step`

extern const Service list_turns;
extern const Service shuffle_turns;
/// The kind of a message is as for `TeamRuntime`, and sending gives a `TeamRuntime::Delivery`.
extern const Service send;       ///< sender, content, kind, receiver
extern const Service broadcast;  ///< sender, content, kind, cells
extern const Service receive;    ///< receiver, content, kind, cells; whether there was one

extern const Service list_peers;    ///< list
extern const Service is_linked;     ///< receiver
extern const Service set_presence;  ///< constituent, truth
extern const Service set_link;      ///< from, to, `LinkProperty`, value; whether it is declared

/// A program that can replay calls these, which are the methods of `Decisions`.
extern const Service open_draw;       ///< point, stream; a `DrawReport`
extern const Service settle_scalar;   ///< point, the cell of the value, two parameters
extern const Service offer_element;   ///< point, element, position, weight
extern const Service settle_element;  ///< point, element, position, total weight
extern const Service settle_order;    ///< turn list
extern const Service send_in_replay;  ///< point, content, kind, receiver or 0; as `send`
extern const Service note_read;       ///< type of message
extern const Service note_absence;    ///< constituent

extern const Service begin_path;     ///< goal
extern const Service note_atoms;     ///< goal, time, atoms, whether a transition has led there
extern const Service evaluate_path;  ///< goal, end of what is known; 0, 1 or `no_verdict`
constexpr Word no_verdict = 2;
/// These call `mark` and `rewind` on the evaluators of all goals.
extern const Service mark_paths;
extern const Service rewind_paths;

/// `expr::Distribution`, stream, parameters; 0 if they are wrong. The draw replaces the first.
extern const Service draw_rare;

extern const Service draw_normals;  ///< a `normal_batch`

extern const Service multiply_add;  ///< three reals, and the address of the result

extern const Service start_race;    ///< a `Status`
extern const Service next_sojourn;  ///< no arguments; a `Status`
extern const Service run_task;      ///< task, at the start of the sojourn; a `Status`
extern const Service touch;         ///< cell, count

/// No arguments; the steps until the next review. They are negated if the run has been seen in this
/// state before, and 0 if it is asked to stop.
extern const Service review_chain;
extern const Service is_trapped;  ///< goal

extern const Service choose_option;    ///< weights, count; the option
extern const Service visit_successor;  ///< alternative, weight, total; a `ChainGenerator::Next`

}  // namespace sosie::engine::services
