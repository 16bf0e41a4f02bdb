#include <orrery/tools/import/detail/assimp/fbx_mend.hpp>
#include <orrery/tools/import/detail/assimp/fbx_records.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>

namespace orrery::assimp {
namespace {

using Record = FbxRecords::Record;

constexpr double fbx_second = 46'186'158'000;
constexpr double curve_keys_a_second = 120;  // It has the frames of films at 24, 30 and 60.
constexpr double most_keys_between = 1200;
constexpr std::size_t most_added_keys = std::size_t{1} << 24;

// Of KeyAttrFlags, for the stretch after a key.
constexpr std::uint32_t holds = 0x2;
constexpr std::uint32_t curves = 0x8;
constexpr std::uint32_t holds_next = 0x100;
constexpr std::uint32_t has_slopes = 0x400 | 0x800;
constexpr std::uint32_t weighs_start = 0x1000000;
constexpr std::uint32_t weighs_end = 0x2000000;

std::uint32_t bits_of(double whole) {
  return std::abs(whole) < 0x1p32 ? static_cast<std::uint32_t>(static_cast<std::int64_t>(whole))
                                  : 0;
}

double bezier(const std::array<double, 4>& points, double t) {
  const double s = 1 - t;
  return s * s * (s * points[0] + 3 * t * points[1]) + t * t * (3 * s * points[2] + t * points[3]);
}

class FbxCurve {
 public:
  FbxCurve(const FbxRecords& file, const Record& record)
      : times_(file.numbers(record, "KeyTime")),
        values_(file.numbers(record, "KeyValueFloat")),
        flags_(file.numbers(record, "KeyAttrFlags")),
        data_(file.numbers(record, "KeyAttrDataFloat")),
        runs_(file.numbers(record, "KeyAttrRefCount")) {
    // From 7.2, a text file has the bits of these floats as whole numbers.
    const auto is_bits = [](double it) {
      return it == 0 || (it == std::floor(it) && std::abs(it) > 0x1p23);
    };
    if (!file.is_binary() && std::ranges::all_of(data_, is_bits)) {
      std::ranges::for_each(data_, [](double& it) { it = std::bit_cast<float>(bits_of(it)); });
    }
  }

  /// Fills `times` and `values` with keys for straight lines. False if it needs no more than it
  /// has.
  bool straighten(std::vector<double>& times, std::vector<double>& values) const {
    if (times_.size() != values_.size() || flags_.size() != runs_.size() ||
        data_.size() != 4 * runs_.size() ||
        !std::ranges::all_of(times_, [](double it) { return std::abs(it) < 0x1p53; })) {
      return false;
    }
    std::size_t run = 0;
    double before_run = 0;
    for (std::size_t key = 0; key < times_.size(); ++key) {
      times.push_back(times_[key]);
      values.push_back(values_[key]);
      while (run < runs_.size() && static_cast<double>(key) >= before_run + runs_[run]) {
        before_run += runs_[run++];
      }
      if (run < runs_.size() && key + 1 < times_.size() && times.size() < most_added_keys) {
        add_between(key, run, times, values);
      }
    }
    return times.size() > times_.size();
  }

 private:
  /// For a key that leaves its slope to the reader: flat at the ends and at a peak.
  [[nodiscard]] double smooth_slope(std::size_t key) const {
    if (key == 0 || key + 1 == times_.size() ||
        (values_[key] - values_[key - 1]) * (values_[key + 1] - values_[key]) <= 0) {
      return 0;
    }
    return (values_[key + 1] - values_[key - 1]) / (times_[key + 1] - times_[key - 1]) * fbx_second;
  }

  void add_between(std::size_t key, std::size_t run, std::vector<double>& times,
                   std::vector<double>& values) const {
    constexpr double instant = fbx_second / 4000;
    const std::uint32_t flags = bits_of(flags_[run]);
    const double span = times_[key + 1] - times_[key];
    const double from = values_[key];
    const double to = values_[key + 1];
    if ((flags & holds) != 0 && from != to && span > 2 * instant) {
      const bool jumps_first = (flags & holds_next) != 0;
      times.push_back(std::round(jumps_first ? times_[key] + instant : times_[key + 1] - instant));
      values.push_back(jumps_first ? to : from);
    }
    const double seconds = span / fbx_second;
    const bool given = (flags & has_slopes) != 0;
    const double leaving = given ? data_[4 * run] : smooth_slope(key);
    const double arriving = given ? data_[4 * run + 1] : smooth_slope(key + 1);
    if ((flags & curves) == 0 || !(seconds > 0) || (from == to && leaving == 0 && arriving == 0)) {
      return;
    }
    const auto weights = std::bit_cast<std::uint32_t>(static_cast<float>(data_[4 * run + 2]));
    const double start = (flags & weighs_start) != 0 ? (weights & 0xffff) / 9999.0 : 1.0 / 3;
    const double end = (flags & weighs_end) != 0 ? (weights >> 16) / 9999.0 : 1.0 / 3;
    const auto steps =
        static_cast<int>(std::min(std::round(seconds * curve_keys_a_second), most_keys_between));
    for (int step = 1; step < steps; ++step) {
      const double part = static_cast<double>(step) / steps;
      double t = 0;
      for (int halving = 1; halving <= 24; ++halving) {
        const double further = t + std::ldexp(1.0, -halving);
        t = bezier({0, start, 1 - end, 1}, further) <= part ? further : t;
      }
      times.push_back(std::round(times_[key] + span * part));
      values.push_back(
          bezier({from, from + leaving * start * seconds, to - arriving * end * seconds, to}, t));
    }
  }

  std::vector<double> times_;
  std::vector<double> values_;
  std::vector<double> flags_;  ///< These three are by run of keys.
  std::vector<double> data_;
  std::vector<double> runs_;
};

std::map<double, const Record*> by_id(const FbxRecords& file, const Record& objects,
                                      std::string_view name) {
  std::map<double, const Record*> found;
  for (const Record* record : file.children(objects, name)) {
    if (const std::vector<double> id = file.numbers(*record); !id.empty() && std::isfinite(id[0])) {
      found[id[0]] = record;
    }
  }
  return found;
}

/// FullWeights is meant to have a number for each of a channel's shapes. Blender gives a channel
/// one shape, and a number for each vertex of that.
void weigh_shapes(FbxRecords& file, const Record& objects, const Record& connections) {
  const auto channels = by_id(file, objects, "Deformer");
  const auto shapes = by_id(file, objects, "Geometry");
  std::map<const Record*, std::vector<const Record*>> shapes_of;
  for (const Record* connection : file.children(connections, "C")) {
    if (const std::vector<double> ends = file.numbers(*connection);
        ends.size() == 2 && shapes.contains(ends[0]) && channels.contains(ends[1])) {
      shapes_of[channels.find(ends[1])->second].push_back(shapes.find(ends[0])->second);
    }
  }
  for (const auto& [channel, list] : shapes_of) {
    const std::vector<double> weights = file.numbers(*channel, "FullWeights");
    if (list.size() > 1 || std::ranges::all_of(weights, [](double it) { return it == 100; })) {
      continue;
    }
    for (const std::string_view name : {"Vertices", "Normals"}) {
      if (std::vector<double> offsets = file.numbers(*list[0], name);
          offsets.size() == 3 * weights.size()) {
        for (std::size_t at = 0; at < offsets.size(); ++at) {
          offsets[at] *= weights[at / 3] / 100;
        }
        file.replace(*list[0], name, 'd', offsets);
      }
    }
  }
}

}  // namespace

std::string mend_fbx(std::string_view bytes) {
  FbxRecords file(bytes);
  std::size_t keys = 0;
  for (const Record* objects : file.children(file.root(), "Objects")) {
    for (const Record* curve : file.children(*objects, "AnimationCurve")) {
      std::vector<double> times;
      std::vector<double> values;
      if (keys < most_added_keys && FbxCurve(file, *curve).straighten(times, values)) {
        keys += times.size();
        file.replace(*curve, "KeyTime", 'l', times);
        file.replace(*curve, "KeyValueFloat", 'f', values);
      }
    }
    for (const Record* connections : file.children(file.root(), "Connections")) {
      weigh_shapes(file, *objects, *connections);
    }
  }
  return file.rewritten();
}

}  // namespace orrery::assimp
