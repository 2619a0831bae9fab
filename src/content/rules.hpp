// The keys of a block that say how it flows, falls or grows.
#pragma once

#include "content/toml_values.hpp"
#include "terrapin/content/content.hpp"

namespace terrapin::content {

/// The type with the levels that its `flow` table asks for.
BlockType read_liquid(const toml::node& flow, const BlockType& plain);

/// From the table of blocks, once the content has its blocks and roles.
ProcessRules read_rules(const toml::table& blocks, const Content& content);

}  // namespace terrapin::content
