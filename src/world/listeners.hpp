#pragma once

#include <list>

#include "terrapin/world/world.hpp"
#include "world/caught_error.hpp"

namespace terrapin::streaming {

/// While it is being called, a listener may add or remove any, itself included.
template <class Listener>
class Listeners {
 public:
  explicit Listeners(CaughtError& caught) : caught_(caught) {}

  bool is_calling() const { return depth_ > 0; }
  bool empty() const { return all_.empty(); }
  void add(ListenerId id, Listener listener) {
    if (listener) {
      all_.emplace_back(id, std::move(listener));
    }
  }
  void remove(ListenerId id) {
    for (auto& entry : all_) {
      entry.first = entry.first == id ? removed : entry.first;
    }
    sweep();
  }

  template <class... Arguments>
  void operator()(const Arguments&... arguments) {
    for_each([&](const Listener& listener) { listener(arguments...); });
  }
  template <class Call>
  void for_each(Call call) {
    ++depth_;
    for (const auto& entry : all_) {
      if (entry.first != removed) {
        caught_.guard("a listener", [&] { call(entry.second); });
      }
    }
    --depth_;
    sweep();
  }

 private:
  static constexpr ListenerId removed = 0;

  void sweep() {
    all_.remove_if([this](const auto& entry) { return depth_ == 0 && entry.first == removed; });
  }

  CaughtError& caught_;
  std::list<std::pair<ListenerId, Listener>> all_;
  int depth_ = 0;
};

}  // namespace terrapin::streaming
