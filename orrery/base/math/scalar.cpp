// Each function reduces its argument to a short interval and sums a Taylor series there. The
// coefficients are computed by the compiler, so there is no table to mistype. Of <cmath>, only
// functions whose results are exact are used.

#include <orrery/base/math/scalar.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

namespace orrery::math {
namespace {

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

// Constants in parts. The leading parts end in zero bits, so multiplying them by a whole number of
// up to 20 bits is exact.
constexpr std::array half_pi = {0x1.921fb544p+0, 0x1.0b4611a6p-34, 0x1.3198a2e037073p-69};
constexpr std::array ln_2 = {0x1.62e42feep-1, 0x1.a39ef35793c76p-33};

/// Coefficient i is sign^i / (first + i * stride)!.
template <std::size_t Count>
consteval std::array<double, Count> inverse_factorials(int first, int stride, double sign) {
  std::array<double, Count> coefficients{};
  double power = 1;
  for (std::size_t i = 0; i < Count; ++i, power *= sign) {
    double factorial = 1;
    for (int n = 2; n <= first + static_cast<int>(i) * stride; ++n) {
      factorial *= n;
    }
    coefficients[i] = power / factorial;
  }
  return coefficients;
}

/// Coefficient i is sign^i / (2i + 3).
template <std::size_t Count>
consteval std::array<double, Count> inverse_odds(double sign) {
  std::array<double, Count> coefficients{};
  double power = 1;
  for (std::size_t i = 0; i < Count; ++i, power *= sign) {
    coefficients[i] = power / static_cast<double>(2 * i + 3);
  }
  return coefficients;
}

template <std::size_t Count>
double polynomial(const std::array<double, Count>& coefficients, double x) {
  double sum = 0;
  for (std::size_t i = Count; i-- > 0;) {
    sum = sum * x + coefficients[i];
  }
  return sum;
}

/// sin(angle + quarters * pi / 2).
double shifted_sine(double angle, int quarters) {
  if (!std::isfinite(angle)) {
    return not_a_number;
  }
  if (std::abs(angle) > 0x1p20) {
    angle = std::fmod(angle, 2 * pi);
  }
  const double turns = std::floor(angle * (2 / pi) + 0.5);
  const double x = angle - turns * half_pi[0] - turns * half_pi[1] - turns * half_pi[2];
  const double square = x * x;
  const auto quadrant = static_cast<std::int64_t>(turns) + quarters;
  static constexpr auto sine = inverse_factorials<8>(3, 2, -1);
  static constexpr auto cosine = inverse_factorials<9>(2, 2, -1);
  const double value = (quadrant & 1) == 0 ? x - x * square * polynomial(sine, square)
                                           : 1 - square * polynomial(cosine, square);
  return (quadrant & 2) == 0 ? value : -value;
}

/// For a tangent from 0 to 1.
double arc_tangent(double tangent) {
  constexpr double tangent_of_eighth = 0.41421356237309503;
  const bool shifted = tangent > tangent_of_eighth;
  const double x = shifted ? (tangent - 1) / (tangent + 1) : tangent;
  static constexpr auto series = inverse_odds<20>(-1);
  const double angle = x - x * x * x * polynomial(series, x * x);
  return shifted ? pi / 4 + angle : angle;
}

double whole_power(double base, std::uint32_t exponent) {
  double result = 1;
  for (; exponent != 0; exponent >>= 1, base *= base) {
    if ((exponent & 1) != 0) {
      result *= base;
    }
  }
  return result;
}

}  // namespace

double sin(double angle) {
  return angle == 0 ? angle : shifted_sine(angle, 0);
}

double cos(double angle) {
  return shifted_sine(angle, 1);
}

double tan(double angle) {
  return sin(angle) / cos(angle);
}

double asin(double sine) {
  return atan2(sine, std::sqrt((1 - sine) * (1 + sine)));
}

double acos(double cosine) {
  return atan2(std::sqrt((1 - cosine) * (1 + cosine)), cosine);
}

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) {
    return not_a_number;
  }
  const double rise = std::abs(y);
  const double run = std::abs(x);
  double angle = 0;
  if (rise == run) {
    angle = rise == 0 ? 0 : pi / 4;
  } else {
    angle = rise < run ? arc_tangent(rise / run) : pi / 2 - arc_tangent(run / rise);
  }
  return std::copysign(std::signbit(x) ? pi - angle : angle, y);
}

double exp(double power) {
  if (std::isnan(power)) {
    return not_a_number;
  }
  if (std::abs(power) > 750) {
    return power > 0 ? infinity : 0;
  }
  const double doublings = std::floor(power / (ln_2[0] + ln_2[1]) + 0.5);
  const double x = power - doublings * ln_2[0] - doublings * ln_2[1];
  static constexpr auto series = inverse_factorials<13>(2, 1, 1);
  return std::ldexp(1 + (x + x * x * polynomial(series, x)), static_cast<int>(doublings));
}

double log(double number) {
  if (!(number > 0)) {
    return number == 0 ? -infinity : not_a_number;
  }
  if (number == infinity) {
    return infinity;
  }
  int doublings = 0;
  double mantissa = std::frexp(number, &doublings);
  if (mantissa * mantissa < 0.5) {
    mantissa *= 2;
    --doublings;
  }
  // ln m = 2 artanh((m - 1) / (m + 1))
  const double x = (mantissa - 1) / (mantissa + 1);
  static constexpr auto series = inverse_odds<11>(1);
  const double rest = 2 * (x + x * x * x * polynomial(series, x * x));
  return doublings * ln_2[0] + (rest + doublings * ln_2[1]);
}

double pow(double base, double exponent) {
  if (base == 1 || exponent == 0) {
    return 1;
  }
  if (std::isnan(base) || std::isnan(exponent)) {
    return not_a_number;
  }
  const bool whole = exponent == std::floor(exponent);
  if (whole && std::abs(exponent) <= 1023) {
    const double power = whole_power(base, static_cast<std::uint32_t>(std::abs(exponent)));
    return exponent > 0 ? power : 1 / power;
  }
  if (base < 0 && !whole) {
    return not_a_number;
  }
  const double size = std::abs(base);
  const double power = exponent == 0.5 || size == 1 ? std::sqrt(size) : exp(exponent * log(size));
  return base < 0 && std::abs(std::fmod(exponent, 2)) == 1 ? -power : power;
}

}  // namespace orrery::math
