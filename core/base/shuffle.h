#pragma once

#include <random>
#include <vector>

namespace nodefit {

/// It is quick to seed, which matters since each order of arrival has its own.
using Chance = std::minstd_rand;

/// The standard leaves the steps of its own shuffle open, and a plan must give the same answer everywhere.
template <class Item>
std::vector<Item> shuffled(std::vector<Item> items, Chance& chance)
{
    for (size_t left = items.size(); left > 1; --left)
        std::swap(items[left - 1], items[chance() % left]);
    return items;
}

} // namespace nodefit
