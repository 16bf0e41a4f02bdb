#pragma once

#include <orrery/host/guide/catalogue.hpp>

namespace orrery {

/// {"examples", "pages"}, each a list of {"name", "title"}, and a "hint" at the other topics.
Value list_topics();

/// Markdown about a worked example, a page, anything in the catalogue, or an error code. The error
/// suggests the nearest topic.
Result<std::string> explain(const Registry& registry, std::string_view topic);

/// One entry as Markdown.
std::string explain(const CatalogueEntry& entry);

}  // namespace orrery
