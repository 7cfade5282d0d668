#include "runtime/replay.h"

#include <algorithm>

#include "runtime/journal.h"
#include "runtime/python.h"
#include "runtime/scratch.h"

namespace oarlock {

Replay::Replay(nb::handle inputs, nb::handle result, nb::handle entries) {
  const Journal journal(entries);
  std::vector<nb::handle> owners;  // of each buffer; None for an input that came before
  auto add_buffer = [&](nb::handle object) {
    Buffer& buffer = buffers_.emplace_back();
    buffer.first = index_of(object, owners);
    owners.push_back(buffer.first == owners.size() ? object : nb::handle(Py_None));
    if (!describe(object, buffer.array)) return false;
    buffer.writable = buffer.array && is_writable(object);
    return buffer.array.size() > 0;
  };
  for (nb::handle input : inputs)
    if (!add_buffer(input)) return;
  input_count_ = buffers_.size();
  for (nb::handle allocation : journal.allocations)
    if (!add_buffer(allocation)) return;
  fresh_end_ = buffers_.size();

  Size elements = 0;
  for (const Journal::Entry& entry : journal.launches) {
    Launch& launch = launches_.emplace_back();
    launch.kernel = &kernel_table().at(entry.kernel);
    launch.numbers = entry.numbers;
    for (nb::handle array : entry.arrays) {
      std::optional<Slot> slot = slot_of(array, owners);
      if (!slot) return;
      launch.slots.push_back(*slot), elements += slot->array.size();
    }
  }
  is_long_ = elements > kWorthReleasingGil;

  std::vector<Result> results;
  is_tuple_ = PyTuple_Check(result.ptr());
  for (nb::handle array : is_tuple_ ? nb::borrow(result) : nb::make_tuple(result)) {
    std::optional<Slot> slot = slot_of(array, owners);
    if (!slot || !slot->array || std::size_t(slot->buffer) >= fresh_end_) return;
    results.push_back({*slot, array.is(owners[slot->buffer]), is_writable(array)});
  }
  results_ = std::move(results);
}

std::optional<Slot> Replay::slot_of(nb::handle object, std::vector<nb::handle>& owners) {
  Slot slot{0, 0, {}};
  if (!describe(object, slot.array) || slot.array.size() == 0) return {};
  if (!slot.array) return slot;
  nb::handle root = root_of(object);
  // Puts the slot in the first buffer that matches, and counts all that do.
  auto place = [&](const auto& matches) {
    auto first = std::find_if(owners.begin(), owners.end(), matches);
    slot.buffer = first - owners.begin();
    return std::count_if(first, owners.end(), matches);
  };
  auto found = place([&](nb::handle owner) { return owner.is(object); });
  if (!found) found = place([&](nb::handle x) { return !x.is_none() && root_of(x).is(root); });
  if (!found) {  // a table or a weight, which counts as a constant if it is read-only
    if (is_writable(root) || !describe(root, buffers_.emplace_back().array)) return {};
    owners.push_back(root), constants_.push_back(nb::borrow(root));
  }
  slot.offset = slot.array.data - buffers_[slot.buffer].array.data;
  // Inputs that share memory now need not do so at the next run, so one alone may hold the view.
  if (found > 1 || !lies_within(slot, buffers_[slot.buffer].array)) return {};
  return slot;
}

nb::object Replay::run(const nb::object* inputs) const {
  Scratch<char*> bases(buffers_.size());
  std::vector<nb::object> fresh(fresh_end_ - input_count_);
  for (std::size_t i = 0; i < buffers_.size(); ++i) {
    const Buffer& buffer = buffers_[i];
    Array array = buffer.array;
    if (i < input_count_) {
      if (!inputs[i].is(inputs[buffer.first]) || !describe(inputs[i], array) ||
          array.type != buffer.array.type || !array.same_layout(buffer.array) ||
          (array && is_writable(inputs[i]) != buffer.writable))
        return {};
    } else if (i < fresh_end_) {
      fresh[i - input_count_] = allocate(array);
    }
    bases[i] = array.data;
  }
  {
    std::optional<WithoutGil> release;
    if (is_long_) release.emplace();
    for (const Launch& launch : launches_) launch.run(bases);
  }
  auto made = [&](const Result& result) {
    std::size_t at = result.slot.buffer;
    nb::handle owner = at < input_count_ ? inputs[at] : fresh[at - input_count_];
    if (result.is_buffer) return nb::borrow(owner);
    Array part = result.slot.array;
    part.data = bases[at] + result.slot.offset;
    return view(part, owner, result.writable);
  };
  if (!is_tuple_) return made(results_[0]);
  nb::list all;
  for (const Result& result : results_) all.append(made(result));
  return nb::tuple(all);
}

}  // namespace oarlock
