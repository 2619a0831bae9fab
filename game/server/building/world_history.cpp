#include "server/building/world_history.hpp"

#include <fmt/format.h>
#include "platform/text.hpp"
#include "server/level.hpp"
#include "terrapin/base/hash.hpp"

namespace terrapin::game {
namespace {

constexpr std::string_view names_prefix = "authors/";
constexpr std::size_t most_name_letters = 32;
constexpr int most_shared_steps = 100;
constexpr std::int64_t large_step_cells = 100'000;

// A loaded chunk has to be generated again, and one that is not loaded does not. A script leaves
// many loaded that nobody needs.
void unload_unneeded(const Player& player) {
  player.level->world().trim();
}

// An owner must be able to mend anything, however long it takes.
Result<> check_step_size(const Player& player, std::int64_t cells, int steps) {
  if (!player.command_cells || player.role == Role::owner ||
      (cells <= *player.command_cells && steps <= most_shared_steps)) {
    return {};
  }
  return fail(ErrorKind::too_large,
              fmt::format("on this server one command may take back at most {} cells in {} steps",
                          *player.command_cells, most_shared_steps));
}

Reply reverted_reply(std::string_view verb, std::int64_t changed, bool has_touched_any) {
  Reply reply = changed_reply(verb, changed);
  if (changed == 0) {
    reply.sentence = has_touched_any ? fmt::format("{} it", verb)
                                     : "Nothing changed: it has all been undone or changed since";
  }
  return reply;
}

}  // namespace

// 0 would be nobody.
AuthorId author_of(std::string_view player_name) {
  return std::max<AuthorId>(hash_text(player_name), 1);
}

Result<std::string> parse_player_name(std::string_view text) {
  const std::string_view name = split(text, '\n').front();
  const std::optional<std::u32string> letters = decode_utf8(name);
  if (!letters || letters->empty() || letters->size() > most_name_letters ||
      text.find('\n') != std::string_view::npos || std::ranges::any_of(*letters, is_unseen)) {
    return fail(ErrorKind::invalid, fmt::format("a player's name is 1 to {} letters of UTF-8 "
                                                "without control or invisible characters, not '{}'",
                                                most_name_letters, text));
  }
  return std::string(fold_name(std::string(name)) == owner_name ? "" : name);
}

Error past_cannot_change() {
  return {"this is the world as it was, which cannot be changed; open it without --at",
          ErrorKind::wrong_time};
}

WorldHistory::WorldHistory(std::shared_ptr<WorldFile> file, History::OpenWorld open_world,
                           const Claims& claims, bool is_past)
    : log(file, std::move(open_world)), file_(std::move(file)), claims_(claims), is_past_(is_past) {
  names_[author_of("")] = owner_name;
}

Result<> WorldHistory::read_names() {
  return file_->get_all(names_prefix).map([&](const std::map<std::string, std::string>& all) {
    for (const auto& [key, nothing] : all) {
      const std::string name = key.substr(names_prefix.size());
      names_.emplace(author_of(name), name);
    }
  });
}

void WorldHistory::add_name(const std::string& player_name) {
  if (names_.emplace(author_of(player_name), player_name).second) {
    file_->put(std::string(names_prefix) + player_name, "");
  }
}

Result<AuthorId> WorldHistory::find_author(std::string_view name) const {
  if (const AuthorId author = author_of(parse_player_name(name).value_or("\n"));
      names_.contains(author)) {
    return author;
  }
  std::vector<std::string_view> known;
  known.reserve(names_.size());
  for (const auto& [author, own] : names_) {
    known.push_back(own);
  }
  std::ranges::sort(known);
  const std::string hint = suggest(name, known);
  constexpr std::size_t most_listed = 10;
  return fail(ErrorKind::not_found, fmt::format("unknown player '{}'{}", name,
                                                hint.empty() && known.size() <= most_listed
                                                    ? "; this world knows " + join(known)
                                                    : hint));
}

Result<std::string> WorldHistory::find_name(std::string_view name) const {
  return find_author(name).and_then([&](AuthorId) { return parse_player_name(name); });
}

NamedStep WorldHistory::named(const Step& step) const {
  const auto name = names_.find(step.author);
  return {step, name != names_.end() ? name->second : "unknown"};
}

Result<std::vector<NamedStep>> WorldHistory::list(StepId end) const {
  return log.steps(actions::ListSteps::page, std::nullopt, end)
      .map([&](const std::vector<Step>& steps) {
        std::vector<NamedStep> all(steps.size());
        std::ranges::transform(steps, all.begin(), [&](const Step& step) { return named(step); });
        const StepId first = steps.size() == actions::ListSteps::page ? steps.back().id : 0;
        for (const Checkpoint& each : log.checkpoints()) {
          if (each.id > first && each.id < end) {
            all.push_back(
                {{.id = each.id, .time = each.time, .kind = "checkpoint", .detail = each.name}});
          }
        }
        std::ranges::sort(all, std::greater(), &Step::id);
        return all;
      });
}

Result<> WorldHistory::check_not_past() const {
  return is_past_ ? fail(past_cannot_change()) : Result<>();
}

History::Actor WorldHistory::actor_for(Player& player, std::string_view detail) const {
  player.typing.reset();
  player.stroke = 0;
  const AuthorId author = author_of(player.name);
  return {author, player.level->dimension().name, std::string(detail), is_interrupted,
          [this, author](const Region& region) { return claims_.check(author, region); }};
}

Result<Reply> WorldHistory::retrace(Player& player, int count, bool is_undo) {
  const std::string_view verb = is_undo ? "Undid" : "Redid";
  std::int64_t changed = 0;
  bool has_touched_any = false;
  int done = 0;
  for (; done < count; ++done) {
    History::Actor actor = actor_for(player);
    const Result<Step> next = check_not_past().and_then(
        [&] { return is_undo ? log.next_undo(actor) : log.next_redo(actor); });
    if (!next && next.error().kind == ErrorKind::not_found && done > 0) {
      break;
    }
    const Result<Step> made = next.and_then([&](const Step& step) {
      actor.detail = step.kind == (is_undo ? "redo" : "undo") ? step.detail : step.kind;
      if (step.changed >= large_step_cells) {
        unload_unneeded(player);
      }
      return check_step_size(player, changed + step.changed, done + 1).and_then([&] {
        return is_undo ? log.undo(actor) : log.redo(actor);
      });
    });
    if (!made) {
      return fail(made.error().kind,
                  done == 0 ? made.error().message
                            : fmt::format("{} {}; as for the next, {}", lower_case(verb),
                                          count_of(done, "step"), made.error().message));
    }
    changed += made->changed;
    has_touched_any = has_touched_any || !made->box.empty();
  }
  Reply reply = reverted_reply(verb, changed, has_touched_any);
  reply.sentence += count > 1 ? ", in " + count_of(done, "step") : "";
  return reply;
}

Result<Reply> WorldHistory::undo(Player& player, int count) {
  return retrace(player, count, true);
}

Result<Reply> WorldHistory::redo(Player& player, int count) {
  return retrace(player, count, false);
}

Result<Reply> WorldHistory::revert(Player& player, StepId id) {
  return check_not_past()
      .and_then([&] { return log.step(id); })
      .and_then([&](const Step& step) {
        if (step.changed >= large_step_cells) {
          unload_unneeded(player);
        }
        return check_role(player.role,
                          step.author == author_of(player.name) ? Role::builder : Role::owner)
            .and_then([&] { return check_step_size(player, step.changed, 1); })
            .and_then([&] {
              return log.undo_step(actor_for(player, step.kind == "redo" ? step.detail : step.kind),
                                   id);
            });
      })
      .map([](const Step& made) { return reverted_reply("Undid", made.changed, made.id != 0); });
}

Result<Reply> WorldHistory::roll_back(Player& player, std::string_view name,
                                      std::int64_t age_seconds,
                                      const std::optional<Region>& region) {
  return check_not_past()
      .and_then([&] { return find_author(name); })
      .and_then([&](AuthorId author) {
        unload_unneeded(player);
        return log.roll_back(actor_for(player, names_[author]), author, unix_now() - age_seconds,
                             region);
      })
      .map([](const Step& made) { return changed_reply("Rolled back", made.changed); });
}

Result<Reply> WorldHistory::restore(Player& player, std::string_view moment,
                                    const std::optional<Region>& region) {
  return check_not_past()
      .and_then([&] { return log.find_moment(moment); })
      .and_then([&](StepId id) {
        const std::vector<Checkpoint> all = log.checkpoints();
        const auto checkpoint = std::ranges::find(all, id, &Checkpoint::id);
        unload_unneeded(player);
        return log.restore(actor_for(player, checkpoint != all.end() ? checkpoint->name
                                                                     : fmt::format("step {}", id)),
                           id, region);
      })
      .map([](const Step& made) { return changed_reply("Restored", made.changed); });
}

Result<Checkpoint> WorldHistory::add_checkpoint(Player& player, std::string_view name) {
  return check_not_past().and_then([&] { return log.add_checkpoint(actor_for(player), name); });
}

}  // namespace terrapin::game
