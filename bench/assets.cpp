// Both sides are what `orrery import` does, with a new Cooker and library, as after a restart: list
// the project, survey its ids, and bring the cache up to date. Neither loads an asset; the details
// give the time to do that too, which adds reading, decompressing and checking each entry.

#include <bench/bench.hpp>
#include <orrery/base/core/bytes.hpp>
#include <orrery/base/core/random.hpp>
#include <orrery/base/image/image.hpp>
#include <orrery/base/math/scalar.hpp>
#include <orrery/host/cook/survey.hpp>

#include <algorithm>
#include <filesystem>

namespace orrery::bench {
namespace {

constexpr int asset_count = 1000;

/// Smooth shading with some grain, so that it compresses about as a painted texture does.
Result<std::string> make_png(std::uint32_t side, Random& random) {
  Image image{side, side};
  for (std::uint32_t i = 0; i < side * side; ++i) {
    const auto level = [&](std::uint32_t place) {
      return static_cast<std::uint8_t>(place * 200 / side + random.below(4));
    };
    image.pixels.insert(image.pixels.end(), {level(i % side), level(i / side), level(side), 255});
  }
  return encode_png(image);
}

/// A bumpy grid.
std::string make_obj(int side, Random& random) {
  std::string text;
  for (int i = 0; i < side * side; ++i) {
    text += format_text("v {} 0.{:03} {}\nvt 0.{:02} 0.{:02}\n", i % side, random.below(1000),
                        i / side, i % side, i / side);
  }
  for (int i = 1; i < side * (side - 1); ++i) {
    if (i % side != 0) {
      text += format_text("f {0}/{0} {1}/{1} {2}/{2} {3}/{3}\n", i, i + side, i + side + 1, i + 1);
    }
  }
  return text;
}

/// A tone with some noise, in one channel of 16 bits.
std::string make_wav(std::uint32_t frames, Random& random) {
  ByteWriter wav;
  wav.write_raw("RIFF");
  wav.write(36 + 2 * frames);
  wav.write_raw("WAVEfmt ");
  for (const std::uint32_t field : {16U, 0x1'0001U, 44'100U, 88'200U, 0x10'0002U}) {
    wav.write(field);
  }
  wav.write_raw("data");
  wav.write(2 * frames);
  for (std::uint32_t i = 0; i < frames; ++i) {
    const auto noise = static_cast<double>(random.below(200));
    wav.write(static_cast<std::int16_t>(9000 * math::sin(i / 16.0) + noise));
  }
  return std::move(wav).take();
}

/// Half are images of 128 to 512 pixels a side, three in ten are models of 450 to 3,000 triangles,
/// and the rest are sounds of up to a second. No two are equal.
Result<> generate(const Folder& root) {
  Random random{5};
  for (int i = 0; i < asset_count; ++i) {
    const std::string stem = format_text("assets/{}/{}", i / 50, i);
    if (i % 10 < 5) {
      ORRERY_TRY_ASSIGN(const std::string png, make_png(128U << i % 3, random));
      ORRERY_TRY(root.write(stem + ".png", png));
    } else if (i % 10 < 8) {
      ORRERY_TRY(root.write(stem + ".obj", make_obj(16 + i % 25, random)));
    } else {
      ORRERY_TRY(root.write(stem + ".wav", make_wav(10'000 + 34 * i, random)));
    }
  }
  return {};
}

AssetLibrary open_library(const Folder& root) {
  return {root, Cooker({.worker_folder = ORRERY_BENCH_PROGRAMS}), {root.path() + "/cache", true}};
}

Result<double> time_import(const Folder& root, std::size_t expected_imports) {
  Result<ImportReport> report;
  const double seconds =
      time_seconds([&] { report = import_all(open_library(root), [] { return Result<>(); }); });
  ORRERY_TRY(report);
  if (report->imported.size() != expected_imports ||
      report->unchanged != asset_count - expected_imports) {
    return fail("wrong_result", "{} assets were imported, and {} failed", report->imported.size(),
                report->failed)
        .hint("Run `orrery import` on " + root.path());
  }
  return seconds;
}

Result<> load_all(const Folder& root) {
  const AssetLibrary library = open_library(root);
  for (const std::string& path : list_asset_files(root)) {
    if (const SourceKind kind = source_kind(path); kind == SourceKind::model) {
      ORRERY_TRY(library.model(path));
    } else if (kind == SourceKind::texture) {
      ORRERY_TRY(library.texture(path));
    } else if (kind == SourceKind::sound) {
      ORRERY_TRY(library.sound(path));
    }
  }
  return {};
}

}  // namespace

Result<> asset_reopening(Report report) {
  const Folder root(ORRERY_BENCH_OUTPUT "/assets");
  std::error_code ignored;
  std::filesystem::remove_all(root.path(), ignored);
  ORRERY_TRY(generate(root));
  ORRERY_TRY_ASSIGN(const double first, time_import(root, asset_count));
  std::array<double, 5> again{};
  for (double& seconds : again) {
    ORRERY_TRY_ASSIGN(seconds, time_import(root, 0));
  }
  std::ranges::sort(again);
  Result<> loaded;
  const double loading = time_seconds([&] { loaded = load_all(root); });
  ORRERY_TRY(loaded);
  std::filesystem::remove_all(root.path(), ignored);
  report({.name = "assets/reopen",
          .ours = again[2] * 1000,
          .baseline = first * 1000,
          .unit = "ms",
          .target = 1.0 / 20,
          .details = Value::object({{"assets", asset_count},
                                    {"slowest_ms", static_cast<int>(again.back() * 1000)},
                                    {"load_all_ms", static_cast<int>(loading * 1000)}})});
  return {};
}

}  // namespace orrery::bench
