// A libFuzzer target for each reader; SOSIE_FUZZ names one. An input may be refused with a message,
// and must do nothing worse. For readers of two files, a form feed parts the first from the second.

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>

#include "engine/lower/lower.hpp"
#include "formats/common/mutation_sites.hpp"
#include "formats/energy/side_file.hpp"
#include "formats/energy/signals/recording.hpp"
#include "formats/lts/aut.hpp"
#include "formats/lts/dot.hpp"
#include "formats/lts/mcl.hpp"
#include "formats/machines/read.hpp"
#include "formats/overrides/file.hpp"
#include "formats/parameters/parameter_tests.hpp"
#include "formats/policies/policy.hpp"
#include "formats/read.hpp"
#include "formats/spectra/reader.hpp"
#include "subjects/energy/automata.hpp"
#include "subjects/energy/versions.hpp"
#include "subjects/machine/program/label_map.hpp"
#include "subjects/machine/testing/test_files.hpp"
#include "subjects/program/protocol/answer.hpp"
#include "subjects/traffic/scenario.hpp"
#include "support/child.hpp"
#include "support/error.hpp"
#include "support/scratch.hpp"

namespace sosie::test {
namespace {

/// One input, as the files that a user would have.
class Input {
 public:
  explicit Input(std::string_view bytes) : first_(bytes.substr(0, bytes.find('\f'))) {
    second_ = bytes.substr(std::min(first_.size() + 1, bytes.size()));
  }

  std::string first_path(const std::string& name) { return saved(name, first_); }
  std::string second_path(const std::string& name) { return saved(name, second_); }
  const Source& first(const std::string& name) { return sources.load(first_path(name)); }
  /// Null if there is none.
  const Source* second(const std::string& name) {
    return second_.empty() ? nullptr : &sources.load(second_path(name));
  }

  Sources sources;
  std::vector<Diagnostic> warnings;

 private:
  static std::string saved(const std::string& name, std::string_view bytes) {
    static const ScratchFolder folder;
    const std::string path = std::filesystem::path(folder.path()) / name;
    std::ofstream(path, std::ios::binary) << bytes;
    return path;
  }

  std::string_view first_;
  std::string_view second_;
};

template <typename Work>
void try_to(const Work& work) {
  try {
    work();
  } catch (const InputError& error) {
    if (error.cause().empty()) {
      std::cerr << "a refusal without a cause: " << error.what() << '\n';
      std::abort();
    }
  }
}

std::vector<Property> goals_of(Reader& reader) {
  std::vector<Property> goals;
  const std::size_t count = reader.stored_names().size();
  for (std::size_t index = 0; index < count; ++index) {
    try_to([&] { goals.push_back(reader.stored_property(index)); });
  }
  return goals;
}

/// What a reader lets through must also be fit for slicing, mutating and lowering.
void read_and_lower(const Source& model, const Source* properties = nullptr) {
  const std::unique_ptr<Reader> reader = read_model(model, {.properties = properties});
  const engine::Observation observation{goals_of(*reader)};
  try_to([&] {
    static_cast<void>(reader->outline({}));
    static_cast<void>(reader->mutation_sites());
  });
  engine::lower(EntityTable(reader->model()), observation);
}

void read_program(Input& input) {
  const std::unique_ptr<Reader> reader = read_model(input.first("model.toml"), {});
  const EntityTable entity_table(reader->model());
  const std::vector<engine::Slot> slots = engine::slots_read_by(entity_table, goals_of(*reader));
  std::vector<Word> values(slots.size());
  external::AnswerReader answers(slots);
  answers.set_team({});
  try {
    const Source* line = input.second("answer");
    answers.read(line != nullptr ? line->text : "", 0, values);
  } catch (const ChildFailure&) {
    return;
  }
}

void read_architecture(Input& input) {
  const energy::LoadedArchitecture design =
      energy::read_design(input.first("model.eaxml"), input.second("model.toml"), input.warnings);
  static_cast<void>(energy::automata_of(design.architecture));
}

void read_signals(Input& input) {
  static Sources lasting;
  static const energy::LoadedArchitecture brake =
      energy::read_design(lasting.load(SOSIE_ROOT "/examples/brake/brake.eaxml"),
                          &lasting.load(SOSIE_ROOT "/examples/brake/brake.toml"), input.warnings);
  const std::vector<energy::SignalTest> tests = energy::read_tests(
      {input.first_path("test.csv")}, &brake.architecture, input.sources, input.warnings);
  if (const Source* recording = input.second("bench.csv")) {
    const energy::RecordingOptions options;
    const energy::RecordingFile file(*recording, options, input.warnings);
    static_cast<void>(file.read(tests.at(0), input.warnings));
  }
}

void read_parameters(Input& input) {
  static Sources lasting;
  static const Source& model = lasting.load(SOSIE_ROOT "/examples/tsunami/tsunami.sos");
  read_parameter_tests({input.first_path("tests.csv")}, {}, model, input.sources);
}

lts::LabelMaker maker_for(lts::Labels& labels) {
  return [&labels](const std::string& text) { return labels.add(text); };
}

void read_aut(Input& input) {
  const std::string path = input.first_path("system.aut");
  lts::Labels labels;
  machines::Alphabet alphabet;
  try_to([&] { formats::read_aut(path, maker_for(labels), {}); });
  try_to([&] { formats::read_purpose(path, input.sources); });
  machines::read_tests({path}, alphabet, {});
}

void read_dot(Input& input) {
  lts::Labels labels;
  formats::read_dot(input.first("system.dot"), maker_for(labels), false, input.warnings);
}

void read_machine(Input& input, const std::string& name) {
  machines::Alphabet alphabet;
  try_to([&] { machines::read_machine(input.first(name), alphabet); });
  if (const Source* map = input.second("labels.toml")) {
    static_cast<void>(machines::LabelMap(*map));
  }
}

void read_suite(Input& input) {
  const std::string path = input.first_path("suite.json");
  machines::Alphabet alphabet;
  try_to([&] { machines::earlier_suite(path); });
  machines::read_tests({path}, alphabet, {});
}

/// The second file is there twice, since a file is read only for the first option that names it.
void read_scenario(Input& input) {
  const std::string path = input.first_path("test.sumocfg");
  input.second_path("a.xml");
  input.second_path("r.xml");
  traffic::read_scenario(path);
}

using Target = void (*)(Input&);

Target chosen_target() {
  const std::map<std::string, Target> targets = {
      {"sos", [](Input& in) { read_and_lower(in.first("model.sos")); }},
      {"prism", [](Input& in) { read_and_lower(in.first("model.pm"), in.second("model.props")); }},
      {"jani", [](Input& in) { read_and_lower(in.first("model.jani")); }},
      {"uppaal", [](Input& in) { read_and_lower(in.first("model.xml"), in.second("model.q")); }},
      {"program", read_program},
      {"eastadl", read_architecture},
      {"signals", read_signals},
      {"parameters", read_parameters},
      {"spectra", [](Input& in) { read_spectra(in.first("teams.csv"), in.warnings); }},
      {"policy", [](Input& in) { traffic::read_policies(in.first("policy.xml")); }},
      {"scenario", read_scenario},
      {"suite", read_suite},
      {"overrides", [](Input& in) { overrides::read(in.first("causes.json")); }},
      {"aut", read_aut},
      {"dot", read_dot},
      {"mcl", [](Input& in) { formats::read_mcl(in.first("formula.mcl"), in.warnings); }},
      {"uml", [](Input& in) { read_machine(in, "machine.uml"); }},
      {"scxml", [](Input& in) { read_machine(in, "machine.scxml"); }},
      {"actions", [](Input& in) { read_machine(in, "machine.sos"); }}};
  const char* const name = std::getenv("SOSIE_FUZZ");
  return targets.at(name != nullptr ? name : "");
}

}  // namespace
}  // namespace sosie::test

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer calls it by this name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const sosie::test::Target target = sosie::test::chosen_target();
  sosie::test::Input input({reinterpret_cast<const char*>(data), size});
  sosie::test::try_to([&] { target(input); });
  return 0;
}
