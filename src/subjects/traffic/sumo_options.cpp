#include "subjects/traffic/sumo_options.hpp"

#include <pugixml.hpp>

#include "support/text.hpp"

namespace sosie::traffic {

SumoOptions options_in_template(const std::string& text) {
  pugi::xml_document document;
  document.load_buffer(text.data(), text.size());
  SumoOptions options;
  for (const pugi::xml_node& topic : document.document_element().children()) {
    for (const pugi::xml_node& element : topic.children()) {
      const SumoOption option{element.name(), topic.name()};
      options[option.name] = option;
      for (const std::string& synonym : split(element.attribute("synonymes").value(), ' ')) {
        options[synonym] = option;
      }
    }
  }
  options.erase("");
  return options;
}

}  // namespace sosie::traffic
